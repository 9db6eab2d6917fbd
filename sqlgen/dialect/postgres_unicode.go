package dialect

import (
	"encoding/json"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// PostgreSQL 12 has no normalize, and weft installs nothing in a database. So these templates carry Unicode's tables,
// and follow its algorithm: take each character apart, sort each letter's marks by class, and join what can be joined.
// Hangul syllables are left whole, and are joined by arithmetic. In the templates, <name> stands for a table.
const (
	takenApart    = `coalesce(string_agg(coalesce(<parts> ->> c, c), '' ORDER BY i), '')`
	eachCharacter = ` FROM unnest(string_to_array($1 COLLATE "default", NULL)) WITH ORDINALITY AS weft_characters(c, i)`

	// joinedText is the text named apart, in NFC. A cluster is a character with those after it that could join it.
	joinedText = `CASE WHEN apart !~ <joining> THEN apart ELSE (
		SELECT string_agg(CASE WHEN length(cluster[1]) = 1 THEN cluster[1]
			ELSE coalesce(pairs ->> cluster[1], ` + joinedCluster + `) END, '' ORDER BY place)
		FROM (SELECT <pairs> AS pairs) AS known, regexp_matches(apart, <cluster>, 'g') WITH ORDINALITY AS clusters(cluster, place)) END`

	// joinedCluster takes a step for each character. marks has those that did not join the letter, and they block others of their class.
	joinedCluster = `(WITH RECURSIVE sorted AS (
			SELECT array_agg(c ORDER BY run, class, i) AS cs, array_agg(class ORDER BY run, class, i) AS classes
			FROM (SELECT c, i, class, count(*) FILTER (WHERE class = 0) OVER (ORDER BY i) AS run
				FROM unnest(string_to_array(cluster[1], NULL)) WITH ORDINALITY AS members(c, i),
				coalesce(CAST(<classes> ->> c AS integer), 0) AS class) AS runs),
		steps(i, done, letter, marks, blocked) AS (SELECT 1, '', '', '', -1 UNION ALL
			SELECT i + 1, CASE WHEN starts THEN done || letter || marks ELSE done END,
				coalesce(joined, CASE WHEN starts THEN c ELSE letter END),
				CASE WHEN starts THEN '' WHEN joined IS NULL THEN marks || c ELSE marks END,
				CASE WHEN starts THEN -1 WHEN joined IS NULL THEN class ELSE blocked END
			FROM steps, sorted, LATERAL (SELECT cs[i] AS c, classes[i] AS class) AS member,
				LATERAL (SELECT CASE WHEN class > blocked THEN coalesce(pairs ->> (letter || c), ` + joinedHangul + `) END AS joined OFFSET 0) AS pair,
				LATERAL (SELECT joined IS NULL AND class = 0 AS starts) AS outcome
			WHERE i <= cardinality(cs))
		SELECT done || letter || marks FROM steps ORDER BY i DESC LIMIT 1)`

	// A consonant takes a vowel, and a syllable that ends in its vowel takes a last consonant.
	joinedHangul = `CASE WHEN ascii(letter) BETWEEN 4352 AND 4370 AND ascii(c) BETWEEN 4449 AND 4469
		THEN chr(44032 + (ascii(letter) - 4352) * 588 + (ascii(c) - 4449) * 28)
		WHEN ascii(letter) BETWEEN 44032 AND 55203 AND (ascii(letter) - 44032) % 28 = 0 AND ascii(c) BETWEEN 4520 AND 4546
		THEN chr(ascii(letter) + ascii(c) - 4519) END`
)

// unicodeByTables returns the functions that need normalize. Most text passes their first test, and needs no subquery.
var unicodeByTables = sync.OnceValue(func() Functions {
	tables := unicodeTables()
	unless := func(needed, apart string) string {
		template := "CASE WHEN $1 ~ " + needed + " THEN (SELECT " + joinedText +
			" FROM (SELECT " + apart + " AS apart" + eachCharacter + " OFFSET 0) AS weft_text) ELSE $1 END"
		return tables.Replace(strings.Join(strings.Fields(template), " "))
	}
	return Functions{
		"normalize_unicode": unless("<changing>", takenApart),
		"strip_accents":     unless(`'[^\x01-\x7f]'`, "regexp_replace("+takenApart+`, '[\u0300-\u036f]', '', 'g')`),
	}
})

func unicodeTables() *strings.Replacer {
	// No later character has parts or a class.
	const last = 0x2ffff
	parts, pairs, classes := map[string]string{}, map[string]string{}, map[string]uint8{}
	var joining, changing []rune
	for r := rune(utf8.RuneSelf); r <= last; r++ {
		if !utf8.ValidRune(r) {
			continue
		}
		character := string(r)
		properties := norm.NFC.PropertiesString(character)
		apart := string(norm.NFD.PropertiesString(character).Decomposition())
		stays := apart == "" || norm.NFC.String(character) == character
		if apart != "" {
			parts[character] = apart
		} else if class := properties.CCC(); class > 0 {
			classes[character] = class
		}
		if mark, size := utf8.DecodeLastRuneInString(apart); apart != "" && stays {
			pairs[norm.NFC.String(apart[:len(apart)-size])+string(mark)] = character
		}
		if !properties.BoundaryBefore() {
			joining = append(joining, r)
		}
		if !properties.BoundaryBefore() || !stays {
			changing = append(changing, r)
		}
	}
	return strings.NewReplacer("<parts>", jsonbOf(parts), "<pairs>", jsonbOf(pairs), "<classes>", jsonbOf(classes),
		"<joining>", Literal(classOf(joining)), "<cluster>", Literal("."+classOf(joining)+"*"), "<changing>", Literal(classOf(changing)))
}

func jsonbOf[Value string | uint8](table map[string]Value) string {
	// Texts and numbers always have a spelling.
	text, _ := json.Marshal(table)
	return "CAST(" + Literal(string(text)) + " AS jsonb)"
}

// classOf is the regular expression for any of some sorted characters, none of which is ASCII.
func classOf(members []rune) string {
	class := []rune{'['}
	for i, r := range members {
		switch {
		case i == 0 || members[i-1] != r-1:
			class = append(class, r)
		case i+1 == len(members) || members[i+1] != r+1:
			class = append(class, '-', r)
		}
	}
	return string(append(class, ']'))
}
