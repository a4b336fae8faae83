package record_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRecordsFitTheSchemaAndOpenWhole(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource("urn:record", must(jsonschema.UnmarshalJSON(bytes.NewReader(must(os.ReadFile("../../docs/record.schema.json")))))))
	schema := must(compiler.Compile("urn:record"))
	check := func(data []byte) error { return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))) }

	files := map[string][]byte{}
	for _, name := range must(filepath.Glob("testdata/version-*.json")) {
		files[name] = must(os.ReadFile(name))
	}
	for _, agent := range []string{"reader", "oracle"} {
		origin := generate.Default()
		files[agent] = must(record.Encode(must(episode.RunKeyless(t.Context(), record.Setup{Origin: &origin, Agent: agent, Rules: record.DefaultRules()}))))
	}
	for name, data := range files {
		if err := check(data); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if diff := cmp.Diff(string(data), string(must(record.Encode(must(record.Decode(data)))))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if check([]byte(strings.Replace(version1, `"why"`, `"whence"`, 1))) == nil {
		t.Error("the schema passes a field that it does not describe")
	}
}
