package tui_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"weft/model"
)

var formSeeds = flag.Int("form-seeds", 2, "how many random walks through the forms to take")

// formMoves are weighted toward opening a field and accepting what it offers.
var formMoves = strings.Split("esc esc esc 2|esc esc esc 3|esc esc esc 4|esc esc esc 4|esc esc esc 1 E|esc esc esc 1 c|esc esc esc n|esc esc esc A|"+
	"esc esc esc T|esc esc esc V|esc esc esc w|enter|enter|enter|enter|enter enter|down enter|down down enter|G enter|pgdown enter|"+
	"down|down|down down down|up|right|tab|space|d|K|J|x enter|3 enter|esc|[|u", "|")

func TestWhateverTheFormsMakeIsSavedAsItStands(t *testing.T) {
	for seed := range *formSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			a, random := onSales(t), rand.New(rand.NewPCG(uint64(seed), 1))
			a.Resize(40+40*(seed%2), 12+12*(seed%2)).Held = true
			for range 300 {
				a.Press(formMoves[random.IntN(len(formMoves))])
				if random.IntN(3) == 0 {
					a.Settle()
				}
				written, err := model.NewDocument().Render(a.Workflow())
				if err != nil {
					t.Fatalf("%v\n%+v\n%s", err, a.Workflow(), a.Screen())
				}
				if read, err := model.Parse(written); err != nil || len(read.Problems) > 0 || !read.Workflow.Equal(a.Workflow()) {
					t.Fatalf("%v: the file does not read back\n%s", err, written)
				}
			}
		})
	}
}
