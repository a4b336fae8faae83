// Package source shows the text of a file, with line numbers and highlighting.
package source

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/highlight"
	"tocs/wasm/internal/ui"
)

// maxBytes is the most that is shown of one text.
const maxBytes = 100_000

// View returns a text, numbered and highlighted if it is Python.
func View(text string, python bool) g.Node {
	var cut g.Node
	if len(text) > maxBytes {
		cut = ui.Empty(fmt.Sprintf("The last %d bytes are not shown.", len(text)-maxBytes))
		text = strings.ToValidUTF8(text[:maxBytes], "")
	}
	if !python {
		return g.Group{h.Pre(h.Class("source plain"), g.Text(text)), cut}
	}
	return g.Group{h.Pre(h.Class("source"), g.Map(highlight.Python(text), Line)), cut}
}

// Line returns one line, for an element of class "source".
func Line(pieces []highlight.Piece) g.Node {
	return h.Span(h.Class("line"), g.Map(pieces, func(piece highlight.Piece) g.Node {
		if piece.Style == "" {
			return g.Text(piece.Text)
		}
		return h.Span(h.Class(piece.Style), g.Text(piece.Text))
	}))
}
