package layout

import (
	"math/rand/v2"
	"testing"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

func TestTheQuickWayToAnAmountAgreesWithTheParser(t *testing.T) {
	const letters = "0000123456789999..,-- e$x"
	random := rand.New(rand.NewPCG(3, 4))
	for range 200_000 {
		text := make([]byte, random.IntN(12))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		cell := grid.Cell{Text: text, Kind: []grid.Kind{grid.Bare, grid.Quoted, grid.Native}[random.IntN(3)]}
		if got, want := amountsOf(cell), infer.AmountsOf(cell); got != want {
			t.Fatalf("%q of kind %d gives %v, where the parser gives %v", text, cell.Kind, got, want)
		}
	}
}
