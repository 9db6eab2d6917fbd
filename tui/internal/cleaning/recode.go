package cleaning

import (
	"errors"
	"slices"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/screen"
)

// askRecoding asks for a value that is not among the others yet, and for what replaces it.
func (p *picker) askRecoding(offered model.Recoding, others []model.Recoding, then func(model.Recoding)) {
	help := "A whole value, exactly as it is spelled. Leave it empty for NULL. " + p.s.Key("frequency") + " lists the column's values."
	p.s.Dialogs.Open(dialog.NewPrompt("recode: from", help, offered.From, func(from string) error {
		if slices.ContainsFunc(others, func(other model.Recoding) bool { return other.From == from }) {
			return errors.New("That value is recoded already.")
		}
		p.s.Dialogs.Open(dialog.NewPrompt("recode: to", "Leave it empty for NULL.", offered.To, func(to string) error {
			then(model.Recoding{From: from, To: to})
			return nil
		}))
		return nil
	}))
}

// editRecode lists the replacements of the recode at a place in the chain.
func (p *picker) editRecode(at int) {
	set := func(recodings []model.Recoding) {
		p.set(slices.Replace(slices.Clone(p.chain), at, at+1, model.NewRecode(recodings)))
	}
	p.s.Dialogs.Open(form.NewDialog(p.s, "Recode "+p.Column.Target, func() []form.Field {
		recodings := p.chain[at].Recodings()
		var fields []form.Field
		for i, r := range recodings {
			others := slices.Delete(slices.Clone(recodings), i, i+1)
			fields = append(fields, form.Field{
				Label: spelled(r.From), Value: screen.Styled("→ ", themes.Muted).Add(spelled(r.To), themes.Plain),
				Help: "A value, and what replaces it.",
				Edit: func() {
					p.askRecoding(r, others, func(changed model.Recoding) { set(slices.Insert(others, i, changed)) })
				},
				Clear: func() { set(others) },
			})
		}
		return append(fields, form.Button("Add a value", "Replace one more value.", func() {
			p.askRecoding(model.Recoding{}, recodings, func(added model.Recoding) { set(append(recodings, added)) })
		}))
	}))
}

func spelled(value string) string {
	if value == "" {
		return "∅"
	}
	return value
}
