package dialect

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"weft/sqlgen/internal/form"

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
func singleByteForms(characters string) (Forms, Functions) {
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
	list := Literal(characters)
	codeList := "ARRAY[" + strings.Join(codes, ",") + "]"
	classes := Forms{
		form.SpaceCharacters: spaces,
		form.SpaceClass:      spaces,
		form.WordCharacters:  letters + "0-9_",
		form.AlphaClass:      letters,
		form.AlnumClass:      letters + "0-9",
		form.UpperClass:      "A-Z" + only(characters, unicode.IsUpper),
		form.LowerClass:      "a-z" + only(characters, unicode.IsLower),
	}
	return classes, Functions{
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

// The forms whose result depends on knowing which characters are letters, and their cases.
var (
	letterTests = []form.Form{form.ILike, form.ILikePlain, form.RegexTest}
	letterTexts = []form.Form{form.RegexGroup, form.RegexNth, form.RegexNthByRows, form.RegexReplace, form.RegexReplaceAll}
)

func letterFunctions(alphanumerics string) Functions {
	return Functions{"upper": "upper($1)", "lower": "lower($1)", "initcap": PostgresInitcap(alphanumerics)}
}

func references(forms ...form.Form) Forms {
	templates := Forms{}
	for _, f := range forms {
		templates[f] = f.Reference()
	}
	return templates
}

// collatedForms borrow a collation that knows the letters. A text that they give has the default collation again.
func collatedForms(collation, alphanumerics string) (Forms, Functions) {
	forms := references(letterTests...)
	for _, f := range letterTexts {
		forms[f] = "(" + f.Reference() + ` COLLATE "default")`
	}
	functions := letterFunctions(alphanumerics)
	for name, template := range functions {
		functions[name] = "(" + template + ` COLLATE "default")`
	}
	collated := "($1 COLLATE " + Postgres.Name(collation) + ")"
	return withFirstArgument(forms, collated), withFirstArgument(functions, collated)
}

// asciiForms stop at a character beyond ASCII, which the database would take for bytes.
func (d *Dialect) asciiForms(countsBytes bool) (Forms, Functions) {
	forms := references(slices.Concat(letterTests, letterTexts)...)
	functions := letterFunctions("[:alnum:]")
	if countsBytes {
		maps.Copy(forms, references(form.SubstrFrom, form.SubstrFromAnywhere, form.SubstrCounted, form.SubstrAnywhere))
		maps.Copy(functions, Functions{
			"length": "length($1)", "reverse": "reverse($1)", "ascii": "ascii($1)",
			"left": "left($1, $2)", "right": "right($1, $2)", "strpos": "strpos($1, $2)",
			"lpad": "lpad($1, $2, $3)", "rpad": "rpad($1, $2, $3)", "translate": "translate($1, $2, $3)",
			"strip_accents": "CAST($1 AS $T)", "normalize_unicode": "CAST($1 AS $T)",
		})
	}
	stop := d.Stop(`'this database knows only the ASCII characters, so it cannot work on "' || $1 || ` +
		`'". Use a UTF8 database, or another engine'`)
	guarded := `CASE WHEN $1 !~ '[^\x01-\x7f]' THEN $1 WHEN $1 IS NULL THEN NULL WHEN ` + stop + " THEN $1 END"
	return withFirstArgument(forms, guarded), withFirstArgument(functions, guarded)
}

func withFirstArgument[Key comparable](templates map[Key]string, argument string) map[Key]string {
	for key, template := range templates {
		templates[key] = strings.ReplaceAll(template, "$1", argument)
	}
	return templates
}

// Lower returns text in lower case.
func (d *Dialect) Lower(sql string) string {
	template, _ := d.Function("lower", "lower($1)")
	return strings.ReplaceAll(template, "$1", sql)
}
