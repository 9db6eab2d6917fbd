package addresses

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// userPassword reaches to the last @, since people do not escape those in a password.
	userPassword = regexp.MustCompile(`(?s)://[^:/]*:(.+)@`)
	// unfinished is a URL that is being typed, and may have got as far as its password.
	unfinished = regexp.MustCompile(`(?s)://[^:/@\[]*:([^@]+)$`)
	port       = regexp.MustCompile(`^\d+[/?]`)
	// namedPassword is a URL's parameter, or one of PostgreSQL's keywords.
	namedPassword = regexp.MustCompile(`(?is)[?&]\w*(?:password|token|secret)=([^&]+)|password\s*=\s*('(?:\\.|[^'\\])*'?|\S+)`)
)

// secrets returns where each password in a text starts and ends.
func secrets(text string) [][]int {
	var spans [][]int
	if found := userPassword.FindStringSubmatchIndex(text); found != nil {
		spans = append(spans, found[2:4])
	} else if found := unfinished.FindStringSubmatchIndex(text); found != nil && !port.MatchString(text[found[2]:]) {
		spans = append(spans, found[2:4])
	}
	for _, found := range namedPassword.FindAllStringSubmatchIndex(text, -1) {
		spans = append(spans, []int{max(found[2], found[4]), max(found[3], found[5])})
	}
	return spans
}

// HasPassword reports whether an address holds one.
func HasPassword(address string) bool { return len(secrets(address)) > 0 }

// Masked returns an address, whole or half typed, with a dot for each letter of its password.
func Masked(address string) string {
	spans := secrets(address)
	var masked strings.Builder
	for at, letter := range address {
		for _, span := range spans {
			if span[0] <= at && at < span[1] {
				letter = '•'
			}
		}
		masked.WriteRune(letter)
	}
	return masked.String()
}

// WithoutPasswords takes out of a message the passwords of some words that it may repeat, plainly or in quotes.
func WithoutPasswords(message string, words []string) string {
	for _, word := range words {
		for _, span := range secrets(word) {
			mark, secret := word[span[0]-1:span[0]], word[span[0]:span[1]]
			quoted := strconv.Quote(secret)
			message = strings.NewReplacer(mark+secret, mark+"…", mark+quoted[1:len(quoted)-1], mark+"…").Replace(message)
		}
	}
	return message
}
