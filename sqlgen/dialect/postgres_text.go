package dialect

import (
	"fmt"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// singleByteEncodings are PostgreSQL's encodings that spend one byte on each character.
var singleByteEncodings = map[string]*charmap.Charmap{
	"LATIN1": charmap.ISO8859_1, "LATIN2": charmap.ISO8859_2, "LATIN3": charmap.ISO8859_3, "LATIN4": charmap.ISO8859_4,
	"LATIN5": charmap.ISO8859_9, "LATIN6": charmap.ISO8859_10, "LATIN7": charmap.ISO8859_13, "LATIN8": charmap.ISO8859_14,
	"LATIN9": charmap.ISO8859_15, "LATIN10": charmap.ISO8859_16, "ISO_8859_5": charmap.ISO8859_5, "ISO_8859_7": charmap.ISO8859_7,
	"WIN1250": charmap.Windows1250, "WIN1251": charmap.Windows1251, "WIN1252": charmap.Windows1252,
	"WIN1253": charmap.Windows1253, "WIN1254": charmap.Windows1254, "WIN1257": charmap.Windows1257,
	"WIN866": charmap.CodePage866, "KOI8R": charmap.KOI8R, "KOI8U": charmap.KOI8U,
}

// charactersOf lists what an encoding has beyond ASCII, in the order of their bytes.
func charactersOf(encoding *charmap.Charmap) string {
	var characters strings.Builder
	for code := utf8.RuneSelf; code <= 0xff; code++ {
		if r := encoding.DecodeByte(byte(code)); r != utf8.RuneError {
			characters.WriteRune(r)
		}
	}
	return characters.String()
}

// Holdable drops, from a text of the compiler's own, the characters that the database cannot hold.
func (d *Dialect) Holdable(text string) string {
	if !d.NotUnicode {
		return text
	}
	return only(text, func(r rune) bool { return r < utf8.RuneSelf || strings.ContainsRune(d.characters, r) })
}

func only(text string, keep func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, text)
}

// singleByteForms spell out what Unicode would say of an encoding's characters.
func singleByteForms(characters string) Forms {
	letters := "A-Za-z" + only(characters, unicode.IsLetter)
	spaces := ` \t-\r` + only(characters, func(r rune) bool { return r == '\u0085' })
	var accented, plain []rune
	for _, r := range characters {
		if parts := []rune(norm.NFD.String(string(r))); len(parts) > 1 && unicode.IsLetter(parts[0]) {
			accented = append(accented, r)
			plain = append(plain, parts[0])
		}
	}
	codes := make([]string, 0, len(characters))
	for _, r := range characters {
		codes = append(codes, fmt.Sprint(int(r)))
	}
	list, codeList := Literal(characters), "ARRAY["+strings.Join(codes, ",")+"]"
	return Forms{
		`\s`: spaces, "[:space:]": spaces,
		`\w`: letters + "0-9_", "[:alpha:]": letters, "[:alnum:]": letters + "0-9",
		"[:upper:]": "A-Z" + only(characters, unicode.IsUpper),
		"[:lower:]": "a-z" + only(characters, unicode.IsLower),

		"strip_accents":     fmt.Sprintf("translate($1, %s, %s)", Literal(string(accented)), Literal(string(plain))),
		"normalize_unicode": "CAST($1 AS $T)",
		"octet_length":      "octet_length(convert_to($1, 'UTF8'))",
		"md5":               "md5(convert_to($1, 'UTF8'))",
		"ascii":             fmt.Sprintf("CASE WHEN ascii($1) < 128 THEN ascii($1) ELSE (%s)[strpos(%s, left($1, 1))] END", codeList, list),
		"chr":               fmt.Sprintf("CASE WHEN $1 < 128 THEN chr($1) ELSE substr(%s, array_position(%s, $1), 1) END", list, codeList),
	}
}

// PostgresInitcap is the template of initcap, for a regular expression's class of letters and digits.
// Under an ICU collation ' and _ do not end a word, so a space is put after them for the time being.
func PostgresInitcap(alphanumerics string) string {
	return fmt.Sprintf(`regexp_replace(initcap(regexp_replace($1, '%s', '\& ', 'g')), '(%[1]s) ', '\1', 'g')`, "[^"+alphanumerics+" ]")
}

// letterForms are the templates whose result depends on knowing which characters are letters, and their cases.
func letterForms(alphanumerics string) (texts, tests Forms) {
	texts = Forms{"upper": "upper($1)", "lower": "lower($1)", "initcap": PostgresInitcap(alphanumerics)}
	for _, name := range []string{"regex_group", "regex_nth", "regex_replace", "regex_replace_all"} {
		texts[name] = reference[name]
	}
	return texts, Forms{"ilike": reference["ilike"], "ilike_plain": reference["ilike_plain"], "regex_test": reference["regex_test"]}
}

// collatedForms borrow a collation that knows the letters.
func collatedForms(collation, alphanumerics string) Forms {
	texts, forms := letterForms(alphanumerics)
	for name, template := range texts {
		forms[name] = "(" + template + ` COLLATE "default")`
	}
	return withFirstArgument(forms, "($1 COLLATE "+Name(collation)+")")
}

// asciiForms stop at a character beyond ASCII, which the database would take for bytes.
func (d *Dialect) asciiForms(countsBytes bool) Forms {
	forms, tests := letterForms("[:alnum:]")
	maps.Copy(forms, tests)
	if countsBytes {
		for _, name := range []string{"length", "reverse", "ascii"} {
			forms[name] = name + "($1)"
		}
		for _, name := range []string{"left", "right", "strpos"} {
			forms[name] = name + "($1, $2)"
		}
		for _, name := range []string{"lpad", "rpad", "translate"} {
			forms[name] = name + "($1, $2, $3)"
		}
		maps.Copy(forms, Forms{
			"substr_from": "substr($1, $2)", "substr_from_anywhere": "substr($1, $2)",
			"substr_counted": "substr($1, $2, $3)", "substr_anywhere": "substr($1, $2, $3)",
			"strip_accents": "CAST($1 AS $T)", "normalize_unicode": "CAST($1 AS $T)",
		})
	}
	stop := d.Stop(`'this database knows only the ASCII characters, so it cannot work on "' || $1 || '". Use a UTF8 database, or another engine'`)
	return withFirstArgument(forms, `CASE WHEN $1 !~ '[^\x01-\x7f]' THEN $1 WHEN $1 IS NULL THEN NULL WHEN `+stop+" THEN $1 END")
}

func withFirstArgument(forms Forms, argument string) Forms {
	for name, template := range forms {
		forms[name] = strings.ReplaceAll(template, "$1", argument)
	}
	return forms
}

// Lower returns text in lower case.
func (d *Dialect) Lower(sql string) string {
	template, _ := d.Override("lower", "lower($1)")
	return strings.ReplaceAll(template, "$1", sql)
}
