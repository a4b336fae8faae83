package app

import (
	"net/url"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

const (
	siteName = "Theory of Code Space"
	paperURL = "https://arxiv.org/abs/2603.00601"
)

type notice struct {
	text    string
	warning bool
}

// Notify shows a message until the visitor dismisses it or opens another link.
func (a *App) Notify(text string) { a.post(notice{text: text}) }

// Warn is Notify for something that went wrong.
func (a *App) Warn(text string) { a.post(notice{text: text, warning: true}) }

// ClearNotices takes down every message.
func (a *App) ClearNotices() { a.notices = nil }

func (a *App) post(n notice) {
	if !slices.Contains(a.notices, n) {
		a.notices = append(a.notices, n)
	}
}

func (a *App) title() string { return a.route.Title + " · " + siteName }

func (a *App) shell() g.Node {
	page, optional := a.page.(interface{ Bare() bool })
	return g.Group{
		g.If(!optional || !page.Bare(), a.header()),
		h.Main(h.ID("main"), h.Data("view", a.route.Name),
			h.Div(h.ID("notices"), h.Class("notices"), h.Aria("live", "polite"), g.Map(a.notices, a.noticeView)),
			a.page.View(),
		),
	}
}

func (a *App) header() g.Node {
	listed := slices.DeleteFunc(slices.Clone(a.routes), func(route Route) bool { return route.Unlisted })
	return h.Header(h.ID("masthead"), h.Class("masthead"),
		a.Link(a.routes[0].Name, nil, h.Class("brand"), h.Img(h.Src("icon.svg"), h.Alt(""), h.Width("24"), h.Height("24")), g.Text(siteName)),
		// A phone has room for the open page's link alone. This button unfolds the rest.
		h.Button(h.Type("button"), h.Class("menu"), h.Aria("label", "Menu"), h.Aria("expanded", strconv.FormatBool(a.menuOpen)),
			OnClick(func() { a.menuOpen = !a.menuOpen })),
		g.If(len(listed) > 1, h.Nav(h.Aria("label", "Pages"), g.Map(listed, a.navigationLink))),
		h.A(h.Class("paper"), h.Href(paperURL), h.Target("_blank"), h.Rel("noreferrer"), g.Text("The paper ↗")),
	)
}

// navigationLink returns to a page as the visitor left it.
func (a *App) navigationLink(route Route) g.Node {
	var params url.Values
	if page := a.pages[route.Name]; page != nil {
		params = page.Params()
	}
	return a.Link(route.Name, params, g.If(route.Name == a.route.Name, h.Aria("current", "page")), g.Text(route.Title))
}

func (a *App) noticeView(n notice) g.Node {
	dismiss := func() { a.notices = slices.DeleteFunc(a.notices, func(other notice) bool { return other == n }) }
	class := "notice"
	if n.warning {
		class += " warning"
	}
	return h.Div(h.Class(class),
		h.P(g.Text(n.text)),
		h.Button(h.Type("button"), h.Class("button quiet"), OnClick(dismiss), g.Text("Dismiss")),
	)
}
