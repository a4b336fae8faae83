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
	"tocs/internal/must"
)

func TestRecordsFitTheSchemaAndOpenWhole(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	must.Get(0, compiler.AddResource("urn:record", must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(must.Get(os.ReadFile("../../docs/record.schema.json")))))))
	schema := must.Get(compiler.Compile("urn:record"))
	check := func(data []byte) error {
		return schema.Validate(must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
	}

	files := map[string][]byte{}
	for _, name := range must.Get(filepath.Glob("testdata/version-*.json")) {
		files[name] = must.Get(os.ReadFile(name))
	}
	for _, agent := range []string{"reader", "oracle"} {
		origin := generate.Default()
		files[agent] = must.Get(record.Encode(must.Get(episode.RunKeyless(t.Context(), record.Setup{Origin: &origin, Agent: agent, Rules: record.DefaultRules()}))))
	}
	for name, data := range files {
		if err := check(data); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if diff := cmp.Diff(string(data), string(must.Get(record.Encode(must.Get(record.Decode(data)))))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if check([]byte(strings.Replace(version1, `"why"`, `"whence"`, 1))) == nil {
		t.Error("the schema passes a field that it does not describe")
	}
}
