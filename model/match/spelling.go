package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// signs are the marks that mean something in a name, and the letters that have no plain form in Unicode.
var signs = strings.NewReplacer(
	"#", " number ", "№", " number ", "%", " percent ", "&", " and ", "+", " plus ", "<", " under ", ">", " over ",
	"$", " usd ", "€", " eur ", "£", " gbp ", "'", "", "’", "",
	"ß", "ss", "ø", "o", "Ø", "O", "æ", "ae", "Æ", "Ae", "œ", "oe", "ł", "l", "Ł", "L", "đ", "d", "ı", "i",
)

// withoutAccents leaves the marks of scripts other than Latin, where they make another letter.
func withoutAccents(name string) (letters []rune) {
	for _, r := range norm.NFKD.String(signs.Replace(name)) {
		if !unicode.IsMark(r) || len(letters) > 0 && !unicode.Is(unicode.Latin, letters[len(letters)-1]) {
			letters = append(letters, r)
		}
	}
	return letters
}

// split returns a name's words and numbers in lower case: order_no, Order No and OrderNo give the same.
func split(name string) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for _, field := range strings.FieldsFunc(string(withoutAccents(name)), isSeparator) {
		letters := []rune(field)
		start := 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || startsWord(letters, i) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
	}
	for i, text := range words {
		if isNumber(text) {
			words[i] = cmp.Or(strings.TrimLeft(text, "0"), "0")
		}
	}
	return words
}

// Words returns a name's words in lower case, without its numbers. Those that are run together, as in custkey, come apart.
func Words(name string) (words []string) {
	for _, text := range slices.DeleteFunc(split(name), isNumber) {
		words = append(words, english().unjoin(text)...)
	}
	return words
}

func startsWord(letters []rune, i int) bool {
	before, at, after := letters[i-1], letters[i], letters[i+1:]
	switch {
	case unicode.IsDigit(before) != unicode.IsDigit(at):
		return true
	case !unicode.IsUpper(at):
		return false
	case unicode.IsLower(before):
		return true
	}
	// The last capital of HTTPServer starts a word, but not that of IDs.
	return len(after) > 0 && unicode.IsLower(after[0]) && string(after) != "s"
}

func isNumber(text string) bool { return text[0] >= '0' && text[0] <= '9' }

// squeeze joins words, but keeps the numbers of q1_1 apart from that of q11.
func squeeze(words []string) string {
	var joined strings.Builder
	for _, text := range words {
		joined.WriteString(text)
		if isNumber(text) {
			joined.WriteByte(' ')
		}
	}
	return joined.String()
}

func endsIn(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

func singular(text string) string {
	switch {
	case text == "ids", text == "skus":
		return text[:len(text)-1]
	case len(text) <= 3, endsIn(text, "ss", "us", "is", "news", "series", "species", "customs"), !strings.ContainsAny(text, vowels+"y"):
		return text
	case len(text) > 4 && endsIn(text, "ies"):
		return text[:len(text)-3] + "y"
	case endsIn(text, "sses", "xes", "ches", "shes", "tuses"):
		return text[:len(text)-2]
	}
	return strings.TrimSuffix(text, "s")
}

// ownWords only look like forms of others.
var ownWords = strings.Fields("accounting booking building engineering heading housing landing marketing parking rating setting training")

// stem spells ship, ships, shipped and shipping alike, and also create and created.
func stem(text string) string {
	text = singular(text)
	root := strings.TrimSuffix(strings.TrimSuffix(text, "ing"), "ed")
	last := len(root) - 1
	switch {
	case len(root) < 3 || !strings.ContainsAny(root, vowels) || endsIn(text, "eed") || slices.Contains(ownWords, text):
		return text
	case root != text && root[last] == root[last-1] && last > 2 && !endsIn(root, "ll", "ss", "ff"):
		return root[:last]
	case root != text && isShortSyllable(root):
		return root + "e"
	case root[last] == 'e' && !isShortSyllable(root[:last]) && last > 2:
		return root[:last]
	}
	return root
}

const vowels = "aeiou"

func isVowel(letter byte) bool { return strings.IndexByte(vowels, letter) >= 0 }

// isShortSyllable is true for plan and rat, which a final e makes other words.
func isShortSyllable(text string) bool {
	return len(text) >= 3 && strings.IndexAny(text, vowels) == len(text)-2 && !strings.ContainsAny(text[len(text)-1:], vowels+"wxy")
}

// unjoin splits a word such as firstname or custkey into the fewest known ones, or else returns it alone.
func (l *lexicon) unjoin(text string) []string {
	const shortest, longest = 5, 40
	if len(text) < shortest || len(text) > longest || isNumber(text) || l.knows(text) || l.starts[text] {
		return []string{text}
	}
	// best[i] is the way to spell text[:i].
	best := make([][]string, len(text)+1)
	for end := 2; end <= len(text); end++ {
		for start := range end - 1 {
			reached := start == 0 || best[start] != nil
			shorter := best[end] == nil || len(best[start])+1 < len(best[end])
			if reached && shorter && l.isPiece(text[start:end], end == len(text)) {
				best[end] = append(slices.Clip(best[start]), text[start:end])
			}
		}
	}
	if best[len(text)] == nil {
		return []string{text}
	}
	return best[len(text)]
}

// isPiece is wary of two letters, which are found in any word.
func (l *lexicon) isPiece(text string, last bool) bool {
	if len(text) > 2 {
		return l.knows(text) || last && len(text) > 4 && l.starts[text]
	}
	return text == "of" || last && slices.Contains([]string{"id", "no", "nr", "nm", "dt", "cd", "at", "by"}, text)
}
