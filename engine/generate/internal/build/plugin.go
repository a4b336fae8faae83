package build

import (
	"slices"
	"strings"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
)

// wirePlugins has a host pass each record through its filter hooks in turn, and
// then show the result to the plugins that observe. The config is not in the
// order of execution: hooks, or priorities, decide that.
func wirePlugins(b *builder, s *section, in feed) (any, feed) {
	hooks := strings.Fields(s.dispatcher.Get("filters"))
	byHook := make([][]any, len(hooks))
	var observers []*worker
	priority := 0
	for _, hook := range b.sortedDraws(s.quota, len(hooks)) {
		plugin := b.hire(s, in)
		plugin.Set("hook", hooks[hook])
		b.dispatch(plugin, in)
		in = in.after(plugin)
		names := `"` + hooks[hook] + `"`
		if b.mayObserve(plugin) {
			observers = append(observers, plugin)
			names += `, "` + s.dispatcher.Get("event") + `"`
		}
		priority += 5 * b.dice.within(span{1, 4})
		byHook[hook] = append(byHook[hook], b.listing(plugin, hookMembers(s, names, priority)...))
	}
	for _, observer := range observers {
		line := at(s.dispatcher, "notify")
		b.link(s.dispatcher, observer.File, codebase.CallsAPI, b.listedAt(observer), line)
		b.flow(in.sender, observer, line)
	}
	return b.pluginConfig(s, hooks, byHook), in
}

// sortedDraws returns count numbers below limit, in rising order.
func (b *builder) sortedDraws(count, limit int) []int {
	draws := make([]int, count)
	for i := range draws {
		draws[i] = b.dice.below(limit)
	}
	slices.Sort(draws)
	return draws
}

// mayObserve sometimes gives a plugin the host's event hook too, and says so.
func (b *builder) mayObserve(plugin *worker) bool {
	event := plugin.section.dispatcher.Get("event")
	if event == "" || !b.dice.chance(30) {
		return false
	}
	plugin.Set("observes", event)
	return true
}

// hookMembers says in a config entry when the plugin runs.
func hookMembers(s *section, quotedHooks string, priority int) []plan.Member {
	switch s.variant() {
	case "manager":
		return []plan.Member{{Key: "hooks", Value: plan.Raw("[" + quotedHooks + "]")}}
	case "ranked":
		return []plan.Member{{Key: "priority", Value: priority}}
	}
	return nil
}

func (b *builder) pluginConfig(s *section, hooks []string, byHook [][]any) any {
	hook := b.dice.below(len(hooks))
	byHook[hook] = b.withSwitchedOff(s, byHook[hook], func(w *worker) plan.Object {
		w.Set("hook", hooks[hook])
		return b.listing(w, hookMembers(s, `"`+hooks[hook]+`"`, 5*b.dice.within(span{1, 9}))...)
	})
	switch s.variant() {
	case "ranked":
		return plan.Object{{Key: "plugins", Value: shuffled(b.dice, byHook[0])}}
	case "manager":
		return plan.Object{{Key: "plugins", Value: slices.Concat(shuffled(b.dice, byHook)...)}}
	}
	var table plan.Object
	for i, name := range hooks {
		table = append(table, plan.Member{Key: name, Value: byHook[i]})
	}
	return plan.Object(shuffled(b.dice, table))
}

func pluginDecoy(b *builder, s *section) {
	decoy := b.hireDecoy(s)
	decoy.Set("hook", b.dice.word(s.dispatcher.Get("filters")))
	b.mayObserve(decoy)
}
