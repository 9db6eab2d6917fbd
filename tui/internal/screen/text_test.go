package screen_test

import (
	"testing"

	"weft/tui/internal/screen"
)

func TestElideKeepsBothEnds(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"BillingCity", 11, "BillingCity"},
		{"BillingCountry", 9, "Bill…ntry"},
		{"都道府県と市区町村", 9, "都道…町村"},
		{"都道府県と市区町村", 8, "都…町村"},
	} {
		if got := screen.Plain(c.text).Elide(c.width); got[0].Text != c.want {
			t.Errorf("%s in %d cells is %s, want %s", c.text, c.width, got[0].Text, c.want)
		}
	}
}
