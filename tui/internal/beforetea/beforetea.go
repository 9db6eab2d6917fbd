// Package beforetea keeps bubbletea's init from asking the terminal for its background, which
// holds up every command for five seconds on a terminal that never answers.
//
// Go initializes packages in the order of their import paths, and "weft" sorts after "github.com".
// So this is a module of its own, with a path that sorts first.
package beforetea

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
