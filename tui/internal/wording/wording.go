// Package wording makes the compiler's and the runner's messages, which name a file's keys, name the editor's keys and fields.
// It rewrites whole phrases, so that a column that is named like a key stays as it is.
package wording

import (
	"regexp"
	"strings"

	"weft/model"
)

// Editor rewords messages. It is safe for use by several goroutines.
type Editor struct {
	phrases *strings.Replacer
	// places has where the editor keeps each group of a file's options.
	places *strings.Replacer
}

var keyMark = regexp.MustCompile(`<[a-z0-9-]+>`)

// New returns the wording for some keys. key gives that of an action, or "" if it has none.
func New(key func(action string) string) *Editor {
	withKeys := func(pairs []string) *strings.Replacer {
		filled := make([]string, len(pairs))
		for i, text := range pairs {
			filled[i] = keyMark.ReplaceAllStringFunc(text, func(mark string) string {
				action := strings.Trim(mark, "<>")
				if bound := key(action); bound != "" {
					return bound
				}
				return "“" + strings.ReplaceAll(action, "-", " ") + "” in the palette"
			})
		}
		return strings.NewReplacer(filled...)
	}
	return &Editor{phrases: withKeys(phrases), places: withKeys(places)}
}

// Reword returns a message in the editor's words.
func (e *Editor) Reword(message string) string {
	if strings.Contains(message, "_options") {
		message = e.places.Replace(optionAdvice.ReplaceAllStringFunc(message, labelOptions))
	}
	if strings.Contains(message, "--var") {
		message = variableFlag.ReplaceAllString(message, "")
	}
	if strings.Contains(message, "--connect") {
		message = connectFlag.ReplaceAllString(message, "--connect,")
	}
	return e.phrases.Replace(message)
}

// Quoted text is the user's. These patterns match it only to pass over it.
var (
	// optionAdvice is an order to set some options, up to the end of its sentence.
	optionAdvice = regexp.MustCompile(`"[^"]*"|\b(?:[Ss]et|Clear) (?:[^.;"]|\.\S|"[^"]*")*`)
	// option is one of them after the word that leads to it, with its value if a colon follows.
	option = regexp.MustCompile(`"[^"]*"|\b((?:or )?(?:[Ss]et|Clear)|or else|or a workbook's|or|and) ([a-z_]+(?:, escape)?)(: \w*)?`)
)

var (
	variableFlag = regexp.MustCompile(`, or pass --var \S+=VALUE`)
	connectFlag  = regexp.MustCompile(`--connect \S+=URL,`)
)

func labelOptions(advice string) string {
	// What follows is a list of the file's own names.
	advice, choices, lists := strings.Cut(advice, " one of: ")
	advice = option.ReplaceAllStringFunc(advice, func(found string) string {
		parts := option.FindStringSubmatch(found)
		verb, name := parts[1], parts[2]
		value, hasValue := strings.CutPrefix(parts[3], ": ")
		label, known := optionLabels[name]
		switch {
		case !known, found == "or percent":
			// That percent is the cleaner.
			return found
		case name == "header" && value == "true":
			return verb + " " + label + " to 1"
		case hasValue:
			return verb + " " + label + " to " + value
		}
		return verb + " " + label
	})
	if lists {
		return advice + " one of: " + choices
	}
	return strings.Replace(advice, "lines to true or false", "lines to 1 or 0", 1)
}

// Loser names the column or the setting that loses some values.
func Loser(loss model.Loss) string {
	if label, known := losingSettings[loss.Setting]; known {
		return strings.Replace(loss.Column, string(loss.Setting), label, 1)
	}
	return loss.Column
}
