package datafile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Family is a pattern for files whose names are alike, and the files that it matches.
type Family struct {
	Pattern string
	Files   []string
}

var (
	nameWords = regexp.MustCompile(`\pL+|\pN+|[^\pL\pN]+`)
	period    = regexp.MustCompile(`(?i)^(\pN+|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|` +
		`oct(ober)?|nov(ember)?|dec(ember)?)$`)
	starRuns = regexp.MustCompile(`\*([-_ .]*\*)+`)
)

// Families finds the patterns that stand for several of some data files, in any format: ledger_* for ledger_2026-01.csv.
func Families(names []string) (families []Family) {
	const mostFamilies = 100
	placed := map[string]bool{}
	for _, shape := range []func(stem string) string{withoutPeriods, withoutLastWord, func(string) string { return "*" }} {
		for _, group := range groupBy(shape, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return placed[name] })) {
			family := group.among(names)
			known := slices.ContainsFunc(families, func(other Family) bool { return other.Pattern == family.Pattern })
			if known || family.Pattern == "*" {
				continue
			}
			if families = append(families, family); len(families) == mostFamilies {
				return families
			}
			for _, name := range family.Files {
				placed[name] = true
			}
		}
	}
	return families
}

// withoutPeriods has a star for each run of numbers and months, and one for the extension.
func withoutPeriods(stem string) string {
	pattern := nameWords.ReplaceAllStringFunc(stem, func(word string) string {
		if period.MatchString(word) {
			return "*"
		}
		return word
	})
	if pattern == stem {
		return ""
	}
	return starRuns.ReplaceAllString(pattern+".*", "*")
}

// withoutLastWord serves names such as sales_north.
func withoutLastWord(stem string) string {
	if i := strings.LastIndexAny(stem, "-_ "); i > 0 {
		return stem[:i+1] + "*"
	}
	return ""
}

// groupBy returns the shapes that several names in a folder have.
func groupBy(shape func(stem string) string, names []string) (groups []Family) {
	positions := map[string]int{}
	for _, name := range names {
		dir, base := filepath.Split(name)
		base = strings.TrimSuffix(base, ".gz")
		pattern := shape(strings.TrimSuffix(base, filepath.Ext(base)))
		if pattern == "" || strings.HasPrefix(base, "~$") {
			continue
		}
		if _, known := positions[dir+pattern]; !known {
			positions[dir+pattern] = len(groups)
			groups = append(groups, Family{Pattern: dir + pattern})
		}
		group := &groups[positions[dir+pattern]]
		group.Files = append(group.Files, name)
	}
	return slices.DeleteFunc(groups, func(group Family) bool { return len(group.Files) < 2 })
}

// among returns a group with all the names that its pattern matches. Names that are only dates get 20*, where * would take in others.
func (f Family) among(names []string) Family {
	matching := func(pattern string) Family {
		src := Source{Path: pattern}
		return Family{pattern, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !src.Covers(name) })}
	}
	all := matching(f.Pattern)
	if filepath.Base(f.Pattern) != "*" || len(all.Files) == len(f.Files) && f.Pattern != "*" {
		return all
	}
	century := strings.TrimSuffix(f.Pattern, "*") + "20"
	if slices.ContainsFunc(f.Files, func(name string) bool { return !strings.HasPrefix(name, century) }) {
		return all
	}
	return matching(century + "*")
}
