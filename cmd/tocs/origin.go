package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tocs/engine/codebase"
	"tocs/engine/generate"
)

// originFlagNames are the flags that choose a generated codebase.
var originFlagNames = []string{"seed", "pattern", "complexity", "naming"}

// addOriginFlags adds the flags that choose a generated codebase, and returns what they set.
func addOriginFlags(command *cobra.Command) *codebase.Origin {
	origin := generate.Default()
	command.Flags().Var((*seedValue)(&origin.Seed), "seed", "the number that decides the codebase")
	addChoice(command, &origin.Pattern, "pattern", "architecture", generate.Patterns())
	addChoice(command, &origin.Complexity, "complexity", "size", generate.Complexities())
	addChoice(command, &origin.Naming, "naming", "file names", generate.Namings())
	return &origin
}

// addChoice adds a flag that lists and completes its valid values. The engine checks the value.
func addChoice[T ~string](command *cobra.Command, value *T, name, usage string, valid []T) {
	names := make([]string, len(valid))
	for i, choice := range valid {
		names[i] = string(choice)
	}
	command.Flags().Var(choiceValue[T]{value}, name, usage+": "+strings.Join(names, ", "))
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

type choiceValue[T ~string] struct{ value *T }

func (c choiceValue[T]) String() string { return string(*c.value) }
func (c choiceValue[T]) Type() string   { return "name" }
func (c choiceValue[T]) Set(text string) error {
	*c.value = T(text)
	return nil
}

// seedValue reads a seed in decimal only, so that 010 is ten.
type seedValue uint32

func (s *seedValue) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (s *seedValue) Type() string   { return "number" }
func (s *seedValue) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return fmt.Errorf("use a whole number from 0 to %d", uint32(math.MaxUint32))
	}
	*s = seedValue(seed)
	return nil
}

// excludeOrigin refuses a flag that names a codebase together with the flags that generate one.
func excludeOrigin(command *cobra.Command, flag string) error {
	for _, name := range originFlagNames {
		if command.Flags().Changed(flag) && command.Flags().Changed(name) {
			return fmt.Errorf("--%s and --%s each choose the codebase: give one of them", flag, name)
		}
	}
	return nil
}
