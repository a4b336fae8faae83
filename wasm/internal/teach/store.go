package teach

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/wasm/internal/classroom"
)

// storageKey names the hand-ins in the browser's storage. Another layout gets another key.
const storageKey = "tocs.class.v1"

// restore reads the stored hand-ins, if they are news: after a reload, or when another tab has changed them.
func (p *Page) restore() {
	text := p.storage.Get(storageKey)
	if text == p.stored {
		return
	}
	p.stored = text
	p.empty()
	if text == "" {
		return
	}
	items, err := classroom.Restore(text)
	if err != nil {
		p.app.Warn("The hand-ins that this browser kept cannot be read: " + err.Error() + ". Drop them here again.")
	}
	p.read(items)
}

// save stores the hand-ins, once all are read. The example class is never stored.
func (p *Page) save() {
	if p.example || len(p.waiting) > 0 {
		return
	}
	var err error
	if len(p.handIns) == 0 {
		err = p.storage.Delete(storageKey)
	} else {
		err = p.storage.Set(storageKey, classroom.Save(p.handIns))
	}
	p.stored, p.unsaved = p.storage.Get(storageKey), err != nil
}

// storageNote says whether the hand-ins will outlive a reload.
func (p *Page) storageNote() g.Node {
	class, text := "footnote", "This browser keeps the hand-ins, names included, until you clear the class."
	if p.unsaved {
		class, text = "class-unsaved", "This browser's storage is full or blocked, so a reload may lose these hand-ins. Keep the originals, or download the CSV."
	}
	return g.If(!p.example && len(p.handIns) > 0, h.P(h.Class(class), g.Text(text)))
}
