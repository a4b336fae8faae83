package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// helpCommand stands in for cobra's, which exits 0 on a name that is no command.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Show the help of a command",
		Example: "  tocs help run",
		ValidArgsFunction: func(help *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			for _, command := range help.Root().Commands() {
				if command.IsAvailableCommand() {
					names = append(names, command.Name())
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(help *cobra.Command, names []string) error {
			command, rest, err := help.Root().Find(names)
			if err != nil || len(rest) > 0 {
				return fmt.Errorf("unknown command %.60q: tocs --help lists them", strings.Join(names, " "))
			}
			command.InitDefaultHelpFlag()
			return command.Help()
		},
	}
}
