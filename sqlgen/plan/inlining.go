package plan

import (
	"regexp"
	"strings"
)

// PostgreSQL pastes a CTE's values into each place that reads them, so a chain of values that are each read
// twice doubles with every link. Storing a CTE's rows ends that, but also ends parallel work and costs room.
// So one is stored only where its copies, or the chain behind it, would pass these limits.
const (
	maxCopiedBytes = 8 << 10
	maxChain       = 24
)

// expansion estimates what a CTE's values become once all that they read is pasted in.
type expansion struct {
	// bytes is the size of the largest computed value, and chain the number of CTEs that merge into one.
	bytes, chain int
}

// storedCTEs returns the names of those that the engine must not inline.
func storedCTEs(ctes []cte) map[string]bool {
	stored := map[string]bool{}
	expansions := map[string]expansion{}
	for _, c := range ctes {
		reads, mostReads := namesRead(c.body())
		own := expansion{chain: 1}
		for name := range reads {
			input, isCTE := expansions[name]
			copied := input.bytes * mostReads
			if isCTE && (mostReads > 1 && copied > maxCopiedBytes || input.chain >= maxChain) {
				stored[name] = true
			}
			if isCTE && !stored[name] {
				own = expansion{bytes: max(own.bytes, copied), chain: max(own.chain, input.chain+1)}
			}
		}
		own.bytes += c.largestValue()
		expansions[c.name] = own
	}
	return stored
}

var (
	quotedToken = regexp.MustCompile(`'[^']*'|(?:AS |COLLATE )?(?:"[^"]*")+`)
	plainItem   = regexp.MustCompile(`^(?:\*|(?:"[^"]*")+(?: AS (?:"[^"]*")+)?)$`)
)

// namesRead counts how often SQL reads each quoted name, and returns the highest count too.
func namesRead(sql string) (reads map[string]int, most int) {
	reads = map[string]int{}
	for _, token := range quotedToken.FindAllString(sql, -1) {
		if strings.HasPrefix(token, `"`) {
			reads[token]++
			most = max(most, reads[token])
		}
	}
	return reads, most
}

// largestValue is the size of the largest value that the CTE computes. That of ready text is a guess.
func (c cte) largestValue() (bytes int) {
	if c.selection == nil {
		return min(len(c.text), maxCopiedBytes/maxChain)
	}
	for _, item := range c.selection.items {
		if !plainItem.MatchString(item) {
			bytes = max(bytes, len(item))
		}
	}
	return bytes
}
