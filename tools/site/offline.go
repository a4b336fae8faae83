package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
)

// addServiceWorker stamps the service worker with the list of the site's files.
// It knows this build's page by the assets that it names. Files for which later
// is true are stored when first used, not on the first visit.
func (f folder) addServiceWorker(worker []byte, assets []string, later func(name string) bool) error {
	stamp := struct {
		ID     string            `json:"id"`
		Assets []string          `json:"assets"`
		Files  map[string]string `json:"files"`
		Later  []string          `json:"later"`
	}{Assets: assets, Files: map[string]string{}, Later: []string{}}
	whole := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sum := sha256.Sum256(f[name])
		whole.Write(append([]byte(name), sum[:]...))
		address := (&url.URL{Path: name}).EscapedPath()
		switch {
		case name == "index.html" || name == "_headers":
		case later(name):
			stamp.Later = append(stamp.Later, address)
		default:
			stamp.Files[address] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		}
	}
	stamp.ID = fmt.Sprintf("%x", whole.Sum(nil)[:6])
	data, err := json.Marshal(stamp)
	f["sw.js"] = fmt.Appendf(nil, "const BUILD = %s;\n%s", data, worker)
	return err
}
