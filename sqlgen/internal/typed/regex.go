package typed

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/form"
)

// Regex is a regular expression in the engine's spelling.
type Regex struct {
	// All is the flag g.
	All bool
	// Groups counts the capturing groups, and is -1 when the pattern is not a constant.
	Groups int

	options string
	body    Expr
}

// Regex translates a pattern, with flags from "gicnms", from the syntax that RE2 and PostgreSQL share.
func (b *Builder) Regex(pattern Expr, flags string) Regex {
	if unknown := strings.Trim(flags, "gicnms"); unknown != "" {
		b.Fail("%s is not a flag. Use g for every match, i to ignore case, or n to match within lines", dialect.Literal(unknown))
	}
	r := Regex{All: strings.Contains(flags, "g"), Groups: -1, body: pattern}
	text, constant := pattern.TextLiteral()
	if options, rest, found := strings.Cut(text, ")"); found && Matches(`^\(\?[ims]+$`, options) {
		flags, text = flags+options[2:], rest
	}
	if constant {
		var err error
		if r.Groups, err = countGroups(text); err != nil {
			b.Fail("%s is not a regular expression that every engine reads: %v", dialect.Literal(text), err)
		}
		text, _ = translateRegex(b.Dialect, text, strings.ContainsAny(flags, "nm"))
		r.body = String(text)
	}
	if strings.Contains(flags, "i") {
		r.options = "i"
	}
	if strings.ContainsAny(flags, "nm") {
		r.options += b.Dialect.Form(form.MultilineFlag)
	} else if !constant || strings.Contains(text, ".") {
		r.options += b.Dialect.Form(form.DotAllFlag)
	}
	return r
}

// pattern returns the expression as SQL, between two pieces of regular expression.
func (b *Builder) pattern(r Regex, open, end string) Expr {
	if r.options != "" {
		open = "(?" + r.options + ")" + open
	}
	if r.Groups < 0 && open == "" {
		return r.body
	}
	return b.Concat(String(open), r.body, String(end))
}

// RegexTest reports whether some part of x matches.
func (b *Builder) RegexTest(x Expr, r Regex) Expr {
	return b.Form(form.RegexTest, Boolean, x, b.pattern(r, "", ""))
}

// RegexGroup returns a group, or with 0 the whole, of one match, counted from 1.
func (b *Builder) RegexGroup(x Expr, r Regex, match Expr, group int) Expr {
	if r.Groups >= 0 && group > r.Groups || group < 0 {
		return b.Fail("the pattern has no group %d. Put parentheses around the part that you want", group)
	}
	n, constant := match.IntLiteral()
	first := constant && n == 1
	pattern := b.pattern(r, "", "")
	if !first && b.Dialect.Supports(form.RegexNth) {
		return b.Form(form.RegexNth, Text, x, pattern, b.Fill("CASE WHEN $1 > 0 THEN $1 END", Integer, match), Int(int64(group)))
	}
	if group == 0 {
		pattern = b.pattern(r, "(", ")")
		group = 1
	}
	switch {
	case first:
		return b.Form(form.RegexGroup, Text, x, pattern, Int(int64(group)))
	case x.Has(Window | Expands), pattern.Has(Window | Expands), match.Has(Summary | Window | Expands):
		return b.NotInSubquery("a pattern's match after the first")
	}
	return b.Form(form.RegexNthByRows, Text, x, pattern, match, Int(int64(group)))
}

// RegexReplace replaces the first match, or all. In the replacement \1 is a group and \0 or \& the match.
func (b *Builder) RegexReplace(x Expr, r Regex, replacement Expr) Expr {
	if text, constant := replacement.TextLiteral(); constant {
		replacement = String(b.translateReplacement(text, r.Groups))
	}
	respell, replace := form.Replacement, form.RegexReplace
	if r.All {
		respell, replace = form.ReplacementAll, form.RegexReplaceAll
	}
	if text, constant := replacement.TextLiteral(); !constant || strings.ContainsAny(text, `\$`) {
		replacement = b.Form(respell, Text, replacement)
	}
	return b.Form(replace, Text, x, b.pattern(r, "", ""), replacement)
}

func (b *Builder) translateReplacement(text string, groups int) string {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		switch next := (rest + " ")[0]; {
		case next == '0' || next == '&':
			out.WriteString(b.Dialect.Form(form.WholeMatch))
		case '1' <= next && next <= '9':
			if groups >= 0 && int(next-'0') > groups {
				b.Fail(`the replacement uses \%c, but the pattern has no such group. Put parentheses around the part that you want`, next)
			}
			out.WriteString(b.Dialect.Form(form.GroupPrefix) + rest[:1])
		case next == '\\':
			out.WriteString(`\\`)
		default:
			out.WriteString(`\\`)
			rest = " " + rest
		}
		text = rest[1:]
	}
}

// countGroups checks a pattern, by reading DuckDB's spelling of it with Go's parser: both are RE2.
func countGroups(pattern string) (int, error) {
	spelled, err := translateRegex(dialect.DuckDB, pattern, false)
	if err != nil {
		return 0, err
	}
	tree, err := syntax.Parse(spelled, syntax.Perl)
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
		return 0, errors.New(string(fault.Code))
	} else if err != nil {
		return 0, err
	}
	return tree.MaxCap(), checkRepeats(tree)
}

func checkRepeats(tree *syntax.Regexp) error {
	const most = 255
	switch repeats := tree.Op >= syntax.OpStar && tree.Op <= syntax.OpRepeat; {
	case tree.Op == syntax.OpRepeat && max(tree.Min, tree.Max) > most:
		return fmt.Errorf("a count of repeats can be at most %d", most)
	case repeats && tree.Sub[0].Op >= syntax.OpBeginLine && tree.Sub[0].Op <= syntax.OpNoWordBoundary:
		return errors.New(`an anchor cannot be repeated; write \$ or \^ for the character`)
	}
	for _, sub := range tree.Sub {
		if err := checkRepeats(sub); err != nil {
			return err
		}
	}
	return nil
}

// The parts of a pattern that the engines spell differently.
var (
	namedClasses = map[string]form.Form{
		"[:alpha:]": form.AlphaClass, "[:alnum:]": form.AlnumClass, "[:upper:]": form.UpperClass, "[:lower:]": form.LowerClass,
		"[:space:]": form.SpaceClass,
	}
	escapes = map[rune]form.Form{
		'b': form.WordEdge, 'y': form.WordEdge, 'B': form.NotWordEdge, 'Y': form.NotWordEdge, 'z': form.TextEnd, 'Z': form.TextEnd,
		'w': form.WordCharacters, 's': form.SpaceCharacters,
	}
)

func translateRegex(d *dialect.Dialect, pattern string, byLine bool) (string, error) {
	var out, class strings.Builder
	var opposites []string
	inClass := false
	for rest := pattern; rest != ""; {
		piece, length := rest[:1], 1
		switch opposite := oppositeClasses[rest[:min(2, len(rest))]]; {
		case inClass && opposite != "" && !d.Supports(form.OppositeInClass):
			// Its place is kept by a character that belongs to all three.
			piece, length = "!-!", 2
			opposites = append(opposites, opposite)
		case rest[0] == '\\':
			var err error
			if piece, length, err = translateEscape(d, rest, inClass); err != nil {
				return "", err
			}
		case inClass && strings.HasPrefix(rest, "[:"):
			length = max(strings.Index(rest[:min(len(rest), len("[:xdigit:]"))], ":]")+2, 1)
			piece = rest[:length]
			if class, differs := namedClasses[piece]; differs {
				piece = d.Form(class)
			}
		case inClass && rest[0] == '[':
			piece = `\[`
		case inClass && rest[0] == '&':
			piece = d.Form(form.AmpersandInClass)
		case inClass:
			inClass = rest[0] != ']'
		case rest[0] == '$' && !byLine:
			piece = d.Form(form.Dollar)
		case rest[0] == '[':
			// A ] that comes first is a member of the class.
			length = len(rest) - len(strings.TrimPrefix(strings.TrimPrefix(rest[1:], "^"), "]"))
			piece, inClass = rest[:length], true
		case strings.HasPrefix(rest, "(?") && !strings.HasPrefix(rest, "(?:"):
			return "", errors.New("lookahead, lookbehind, named groups and flags in the middle are not available. Use plain groups, or two tests")
		}
		class.WriteString(piece)
		if !inClass {
			out.WriteString(withOpposites(class.String(), opposites, byLine))
			class.Reset()
			opposites = nil
		}
		rest = rest[length:]
	}
	return out.String() + class.String(), nil
}

// oppositeClasses has what PostgreSQL takes each of these to be the opposite of.
var oppositeClasses = map[string]string{`\D`: "[[:digit:]]", `\S`: "[[:space:]]", `\W`: "[[:alnum:]_]"}

// withOpposites adds to the members of a class in brackets the characters that are outside some others.
func withOpposites(class string, opposites []string, byLine bool) string {
	if len(opposites) == 0 {
		return class
	}
	inAll := "(?=" + strings.Join(opposites, ")(?=") + ")"
	if strings.HasPrefix(class, "[^") {
		return "(?:" + inAll + class + ")"
	}
	anything := "."
	if byLine {
		anything = `(?:.|\n)`
	}
	return "(?:(?!" + inAll + "(?!" + class + "))" + anything + ")"
}

func translateEscape(d *dialect.Dialect, text string, inClass bool) (piece string, length int, err error) {
	letter, size := utf8.DecodeRuneInString(text[1:])
	switch {
	case size == 0:
		return "", 0, errors.New(`it ends in a backslash; write \\ for the character`)
	case strings.ContainsRune("dwsDWS", letter):
		return translateClass(d, letter, inClass), 2, nil
	case strings.ContainsRune("bByYzZ", letter) && !inClass:
		return d.Form(escapes[letter]), 2, nil
	case letter == 'x' || letter == 'u':
		length = map[rune]int{'x': len(`\x41`), 'u': len(`\u0041`)}[letter]
		if code, err := strconv.ParseUint(text[2:min(length, len(text))], 16, 16); err == nil && len(text) >= length && code != 0 {
			return regexLiteral(rune(code)), length, nil
		}
	case strings.ContainsRune("afnrtv", letter), letter == 'A' && !inClass:
		return text[:2], 2, nil
	case '0' <= letter && letter <= '9':
		return "", 0, errors.New("backreferences are not available")
	case letter >= utf8.RuneSelf || !Matches(`[A-Za-z]`, string(letter)):
		return regexLiteral(letter), 1 + size, nil
	}
	return "", 0, fmt.Errorf(`\%c is not available. Use \d, \w, \s, \b or a class such as [[:alpha:]]`, letter)
}

func translateClass(d *dialect.Dialect, letter rune, inClass bool) string {
	members, negated := "0-9", letter < 'a'
	if letter|0x20 != 'd' {
		members = d.Form(escapes[letter|0x20])
	}
	switch {
	case inClass && negated:
		return `\` + string(letter)
	case inClass:
		return members
	case negated:
		return "[^" + members + "]"
	}
	return "[" + members + "]"
}

// regexLiteral matches one character, inside a class or outside.
func regexLiteral(r rune) string {
	if strings.ContainsRune(`\.+*?()|[]{}^$-`, r) {
		return `\` + string(r)
	}
	return string(r)
}
