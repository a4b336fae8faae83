package ui

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Icon is an SVG path on a 16 by 16 grid, drawn as a stroke. A feature can declare its own.
type Icon string

// The icons that the base components and the player use.
const (
	Play     Icon = "M5 3v10l8-5z"
	Pause    Icon = "M4.5 3v10h1.2V3zM10.3 3v10h1.2V3z"
	Replay   Icon = "M2.8 8.5a5.2 5.2 0 1 0 1.5-4.2L2.5 6M2.5 2.5V6H6"
	Previous Icon = "M12 3.5v9L6 8zM3.5 3.5v9"
	Next     Icon = "M4 3.5v9L10 8zM12.5 3.5v9"
	Download Icon = "M8 2.5V10M5 7.3l3 3 3-3M3 13.5h10"
	Dice     Icon = "M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5.3 5.3h.1M8 8h.1M10.7 10.7h.1"
	Sliders  Icon = "M2 4.5h12M2 11.5h12M6 2.5v4M10.5 9.5v4"
	Close    Icon = "M4 4l8 8M12 4l-8 8"
)

// View draws the icon in the colour of the text around it.
func (icon Icon) View() g.Node {
	solid := icon == Play || icon == Pause || icon == Previous || icon == Next
	return h.SVG(h.Class("icon"), g.Attr("viewBox", "0 0 16 16"), h.Aria("hidden", "true"),
		g.El("path", g.Attr("d", string(icon)), g.If(solid, g.Attr("fill", "currentColor"))))
}
