package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// folder maps slash-separated paths to contents.
type folder map[string][]byte

// addAll adds the files under dir, if it exists, by their paths below it.
func (f folder) addAll(source fs.FS, dir string) error {
	if _, err := fs.Stat(source, dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fs.WalkDir(source, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f[strings.TrimPrefix(name, dir+"/")], err = fs.ReadFile(source, name)
		return err
	})
}

// writeTo makes dir hold exactly these files. It leaves unchanged files alone,
// so that their times tell what changed.
func (f folder) writeTo(dir string) error {
	for name, content := range f {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if old, err := os.ReadFile(file); err == nil && bytes.Equal(old, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, wanted := f[name]; err != nil || wanted || entry.IsDir() {
			return err
		}
		return os.Remove(filepath.Join(dir, filepath.FromSlash(name)))
	})
}
