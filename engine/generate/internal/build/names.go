package build

import (
	"slices"

	"tocs/engine/generate/internal/plan"
)

// Opaque is the naming under which every file and folder has a neutral name.
const Opaque = "opaque"

// nameFiles deals neutral names in random order: to the workers or, under opaque
// naming, to everything. It comes last, so that the naming changes nothing else.
func (b *builder) nameFiles() {
	opaque := b.plan.Origin.Naming == Opaque
	if opaque {
		b.nameFolders()
	}
	counts := map[string]int{}
	for _, file := range shuffled(b.prose, b.plan.Files) {
		if file.Name == "" || opaque && file.Name != "__main__" {
			prefix := neutralPrefix(file)
			file.Name = prefix + letters(counts[prefix])
			counts[prefix]++
		}
	}
	b.plan.Globals.Set("package", b.root.Name).Flag("nested-tests", !opaque)
}

// nameFolders also moves the tests into the package, since their folder must be called "tests".
func (b *builder) nameFolders() {
	b.root.Name = "pkg"
	for _, file := range b.plan.Files {
		if file.Kind == plan.Test {
			file.Folder = b.root
		}
	}
	b.plan.Folders = slices.DeleteFunc(b.plan.Folders, func(folder *plan.Folder) bool { return folder == b.tests })
	for i, folder := range shuffled(b.prose, b.plan.Folders) {
		folder.Name = "dir_" + letters(i)
	}
}

func neutralPrefix(file *plan.File) string {
	switch file.Kind {
	case plan.Component:
		return "mod_"
	case plan.Test:
		return "test_"
	}
	return "file_"
}

// letters counts a, b, … z, aa, ab, ….
func letters(n int) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	last := alphabet[n%len(alphabet):][:1]
	if n < len(alphabet) {
		return last
	}
	return letters(n/len(alphabet)-1) + last
}
