package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/model/edit"
)

func TestNumberedColumnsThatTakeTurnsAreOneGroup(t *testing.T) {
	for columns, want := range map[string]string{
		"id A_1 B_1 A_2 B_2 T_1 T_2":      "[[{A [A_1 A_2]} {B [B_1 B_2]}] [{T [T_1 T_2]}]]",
		"A_1 B_1_1 B_1_2 A_2 B_2_1 B_2_2": "[[{A [A_1 A_2]}] [{B_1 [B_1_1 B_1_2]}] [{B_2 [B_2_1 B_2_2]}]]",
		"x_1 y_2 y_3 _1 _2":               "[]",
	} {
		if got := fmt.Sprint(edit.Repeats(strings.Fields(columns))); got != want {
			t.Errorf("%s gives %s, want %s", columns, got, want)
		}
	}
}
