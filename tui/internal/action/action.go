// Package action is the one table of what the editor can do. Keys, help, hints, menus and the key
// reference are all made from it.
package action

import (
	"fmt"
	"maps"
	"slices"

	"weft/model"
)

// Scope names the kind of pane that has the focus.
type Scope string

// The scopes.
const (
	Source  Scope = "source grid"
	Target  Scope = "target grid"
	Preview Scope = "preview"
	Form    Scope = "settings tabs"
	SQL     Scope = "SQL tab"
)

// Group is a heading of the help.
type Group string

// The groups.
const (
	Moving     Group = "Move"
	Rows       Group = "Rows"
	Columns    Group = "Shape a column"
	Shaping    Group = "Shape the step"
	Reshaping  Group = "Reshape"
	Previewing Group = "Preview"
	Exploring  Group = "Explore"
	Copying    Group = "Copy"
	Steps      Group = "Steps"
	General    Group = "General"
)

// Groups lists the groups in the order of the help.
var Groups = []Group{General, Rows, Columns, Shaping, Reshaping, Previewing, Exploring, Copying, Steps, Moving}

// Action is one thing that a person can do.
type Action struct {
	// Name is what keys are bound to. Title is for menus, Hint is a word for the hint line, and Help is a phrase.
	Name, Title, Hint, Help string
	// Aliases are the names by which people know it from other programs. The palette finds it by them.
	Aliases []string
	Group   Group
	// Letter is its key within its group's menu. OpensMenu is true for the action that shows that menu.
	Letter    string
	OpensMenu bool
	// Scopes are where the action applies; none means everywhere. A key prefers an action of the scope at hand.
	Scopes []Scope
	// Menu lists the action in its scopes' context menu.
	Menu bool
	// Disabled, if set, returns why the action cannot run now, or "".
	Disabled func() string
	Run      func()
}

// In reports whether the action applies in a scope.
func (a Action) In(scope Scope) bool { return len(a.Scopes) == 0 || slices.Contains(a.Scopes, scope) }

// WhyNot returns why the action cannot run now, or "".
func (a Action) WhyNot() string {
	if a.Disabled == nil {
		return ""
	}
	return a.Disabled()
}

// Table holds the actions and their keys.
type Table struct {
	keys    Keys
	actions []Action
	byName  map[string]int
}

// NewTable returns a table with no actions yet.
func NewTable(keys Keys) *Table { return &Table{keys: keys, byName: map[string]int{}} }

// Add appends actions.
func (t *Table) Add(actions ...Action) {
	for _, a := range actions {
		t.byName[a.Name] = len(t.actions)
		t.actions = append(t.actions, a)
	}
}

// All returns the actions, group by group.
func (t *Table) All() []Action {
	return slices.SortedStableFunc(slices.Values(t.actions), func(a, b Action) int {
		return slices.Index(Groups, a.Group) - slices.Index(Groups, b.Group)
	})
}

// Named finds an action.
func (t *Table) Named(name string) (Action, bool) {
	i, ok := t.byName[name]
	if !ok {
		return Action{}, false
	}
	return t.actions[i], true
}

// Keys returns the ways to type an action: its own keys, and then its menu's key with its letter, as in ", s".
func (t *Table) Keys(name string) []string {
	keys := t.keys[name]
	a, _ := t.Named(name)
	if a.Letter == "" {
		return keys
	}
	for _, menu := range t.actions {
		if opening := t.keys[menu.Name]; menu.OpensMenu && menu.Group == a.Group && len(opening) > 0 {
			return append(slices.Clip(keys), opening[0]+" "+a.Letter)
		}
	}
	return keys
}

// Key returns the key to show for an action, or "".
func (t *Table) Key(name string) string {
	if keys := t.Keys(name); len(keys) > 0 {
		return keys[0]
	}
	return ""
}

// Bound returns the action for a key: one of the scope, else one for everywhere, else one of another scope.
func (t *Table) Bound(key string, scope Scope) (found Action, ok bool) {
	for _, a := range t.actions {
		switch {
		case !slices.Contains(t.keys[a.Name], key):
		case slices.Contains(a.Scopes, scope):
			return a, true
		case !ok || len(a.Scopes) == 0:
			found, ok = a, true
		}
	}
	return found, ok
}

// Rebind replaces the keys of some actions, and takes those keys from any action that they would clash with.
func (t *Table) Rebind(overrides Keys) error {
	t.keys = maps.Clone(t.keys)
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		rebound, ok := t.Named(name)
		if !ok {
			return fmt.Errorf("keys: %q is not an action. %s", name, model.Choose(name, slices.Sorted(maps.Keys(t.byName))))
		}
		for _, key := range overrides[name] {
			if _, ok := ParseKey(key); !ok {
				return fmt.Errorf("keys: %s: %q is not a key that a terminal sends. Write one like P, ctrl+s, alt+x, f2, space or pgdown",
					name, key)
			}
		}
		for _, other := range t.actions {
			if len(rebound.Scopes) == 0 || slices.ContainsFunc(rebound.Scopes, other.In) {
				t.keys[other.Name] = slices.DeleteFunc(slices.Clone(t.keys[other.Name]), func(key string) bool {
					return slices.Contains(overrides[name], key)
				})
			}
		}
	}
	maps.Copy(t.keys, overrides)
	return nil
}

// Unless returns the reason for a Disabled function to give, or "" if the action is possible.
func Unless(possible bool, reason string) string {
	if possible {
		return ""
	}
	return reason
}
