package form

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/pick"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Setting is a value that a field shows and changes. Its zero value means that it is not set.
type Setting[T any] struct {
	S           *session.Session
	Label, Help string
	// Unset says what applies while it is not set.
	Unset string
	Now   T
	Set   func(T)
}

// Of returns the setting of the step on show that at points to. The path to it must exist.
func Of[T any](s *session.Session, label, unset, help string, at func(*model.Step) *T) Setting[T] {
	step := s.Step()
	return Setting[T]{S: s, Label: label, Unset: unset, Help: help, Now: *at(&step), Set: func(value T) {
		s.Change("set "+strings.ToLower(label), func(step *model.Step) { *at(step) = value })
	}}
}

// Field returns a field that shows the setting as text, and opens something to change it.
func (v Setting[T]) Field(text string, style themes.Style, open func()) Field {
	f := Field{Label: v.Label, Help: v.Help, Value: Shown(text, v.Unset, style), Edit: open}
	if text != "" {
		f.Clear = func() {
			var unset T
			v.Set(unset)
		}
	}
	return f
}

func (v Setting[T]) prompt(text string, parse func(string) (T, error)) Field {
	return v.Field(text, themes.Plain, func() {
		v.S.Dialogs.Open(dialog.NewPrompt(v.Label, v.Help, text, func(typed string) (err error) {
			var value T
			if typed != "" {
				value, err = parse(typed)
			}
			if err == nil && typed != text {
				v.Set(value)
			}
			return err
		}))
	})
}

// Text returns a field for any text that check, which may be nil, does not refuse.
func Text(v Setting[string], check func(string) error) Field {
	return v.prompt(v.Now, func(text string) (string, error) {
		if check == nil || text == v.Now {
			return text, nil
		}
		return text, check(text)
	})
}

// Name is Text for a name that must be there.
func Name(v Setting[string], check func(string) error) Field {
	return v.Field(v.Now, themes.Plain, func() { AskName(v.S, v.Label, v.Help, v.Now, v.Now, check, v.Set) }).Fixed()
}

// AskName offers a name, and accepts one that check, which may be nil, does not refuse. The current one changes nothing.
func AskName(s *session.Session, title, help, offered, current string, check func(string) error, set func(string)) {
	s.Dialogs.Open(dialog.NewPrompt(title, help, offered, func(name string) (err error) {
		name = strings.TrimSpace(name)
		switch {
		case name == "":
			return errors.New("This cannot be empty.")
		case name == current:
			return nil
		case check != nil:
			err = check(name)
		}
		if err == nil {
			set(name)
		}
		return err
	}))
}

// Number returns a field for a whole number that is at least least.
func Number(v Setting[*int64], least int64) Field {
	text := ""
	if v.Now != nil {
		text = strconv.FormatInt(*v.Now, 10)
	}
	return v.prompt(text, func(typed string) (*int64, error) {
		n, err := strconv.ParseInt(strings.TrimSpace(typed), 10, 64)
		switch {
		case err != nil:
			return nil, errors.New("Type a whole number, with digits only.")
		case n < least:
			return nil, fmt.Errorf("The least is %d.", least)
		}
		return &n, nil
	})
}

// Count is Number for a setting of which 0 means that it is not set.
func Count(v Setting[int64], least int64) Field {
	setting := Setting[*int64]{
		S: v.S, Label: v.Label, Unset: v.Unset, Help: v.Help,
		Set: func(value *int64) { v.Set(*cmp.Or(value, new(int64))) },
	}
	if v.Now != 0 {
		setting.Now = &v.Now
	}
	return Number(setting, least)
}

// List returns a field for values that are typed with commas between them.
func List(v Setting[[]string]) Field {
	return v.prompt(JoinValues(v.Now), SplitValues)
}

// Toggle returns a checkbox.
func Toggle(v Setting[bool]) Field {
	f := Field{Label: v.Label, Help: v.Help, Value: screen.Styled("[ ] no", themes.Muted), Edit: func() { v.Set(!v.Now) }}
	if v.Now {
		f.Value = screen.Styled("[x]", themes.Accent|themes.Bold).Add(" yes", themes.Plain)
	}
	return f
}

// OnByDefault returns a checkbox for a setting that is true unless it is set.
func OnByDefault(v Setting[*bool]) Field {
	return Toggle(Setting[bool]{Label: v.Label, Help: v.Help, Now: v.Now == nil || *v.Now, Set: func(on bool) {
		if on {
			v.Set(nil)
		} else {
			v.Set(new(false))
		}
	}})
}

// Option is one value of a choice. Its Label defaults to the value.
type Option struct{ Value, Label, Detail string }

func chooser[T ~string](v Setting[T], options []Option, typed func(string) (dialog.Item, bool)) Field {
	shown := string(v.Now)
	if i := slices.IndexFunc(options, func(o Option) bool { return o.Value == shown }); i >= 0 {
		shown = cmp.Or(options[i].Label, shown)
	}
	f := v.Field(shown, themes.Plain, func() {
		items := make([]dialog.Item, len(options))
		for i, option := range options {
			items[i] = dialog.Item{
				Label: cmp.Or(option.Label, option.Value), Detail: option.Detail, Pick: func() { v.Set(T(option.Value)) },
			}
		}
		picker := dialog.NewPicker(v.Label, items).StartAt(shown)
		picker.Typed = typed
		v.S.Dialogs.Open(picker)
	})
	if v.Now == "" {
		f.Clear = nil
	}
	return f
}

// Choice returns a field for one of some options. The default's value is empty.
func Choice[T ~string](v Setting[T], options ...Option) Field { return chooser(v, options, nil) }

// OpenChoice is Choice for a setting that also takes whatever is typed.
func OpenChoice(v Setting[string], options ...Option) Field {
	return chooser(v, options, func(text string) (dialog.Item, bool) {
		return dialog.Item{Label: text, Detail: "as typed", Pick: func() { v.Set(text) }}, true
	})
}

// Type returns a field for a dtype.
func Type(v Setting[string]) Field {
	return v.Field(v.Now, themes.Type, func() { v.S.Dialogs.Open(pick.Type(v.Label, v.Now, v.Set)) })
}

// Summary returns a field for one of some summaries.
func Summary(v Setting[model.Agg], aggs []model.Agg) Field {
	return v.Field(pick.SummaryLabel(v.Now), themes.Function, func() { v.S.Dialogs.Open(pick.Summary(v.Label, aggs, v.Now, v.Set)) })
}

// Column returns a field for one of the columns that offers lists.
func Column(v Setting[string], offers func() []edit.Offer) Field {
	return v.Field(v.Now, themes.Plain, func() {
		v.S.Dialogs.Open(pick.Column(v.Label, offers(), func(offer edit.Offer) { v.Set(offer.Source) }).StartAt(v.Now))
	})
}

// Columns returns a field for several of them. A setting that says nothing for being unset needs at least one.
func Columns(v Setting[[]string], offers func() []edit.Offer) Field {
	return v.Field(strings.Join(v.Now, ", "), themes.Plain, func() {
		list := pick.Columns(v.Label, v.Help, offers(), v.Now, v.Set)
		list.Optional = v.Unset != ""
		v.S.Dialogs.Open(list)
	})
}
