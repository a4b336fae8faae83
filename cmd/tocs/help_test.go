package main

import (
	"strings"
	"testing"
)

func TestEveryCommandHasExamplesWhoseFlagsParse(t *testing.T) {
	root := rootCommand(nil)
	root.InitDefaultHelpCmd()
	for _, command := range append(root.Commands(), root) {
		if !strings.Contains(command.Example, command.CommandPath()+" ") && !strings.Contains(command.Example, command.CommandPath()+"\n") {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for line := range strings.Lines(command.Example) {
			_, call, _ := strings.Cut(line, "tocs ")
			fresh := rootCommand(nil)
			fresh.InitDefaultHelpCmd()
			found, rest, err := fresh.Find(strings.Fields(call))
			if err == nil {
				err = found.ParseFlags(rest)
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}
