package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEachWayMarksTheSameBreaks(t *testing.T) {
	const words = 200
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, words*wordBytes)
	for _, delimiter := range []byte{',', '\t', '\n', 0, 0x7f, 0x8a, 0xc2, 0xff} {
		want := make([]uint64, words)
		for at := range data {
			data[at] = byte(random.IntN(256))
			if data[at] == delimiter || data[at] == '\n' || data[at] == '\r' {
				want[at/wordBytes] |= 1 << (at % wordBytes)
			}
		}
		for name, mark := range map[string]func([]uint64, []byte, byte){"this machine's": markBreaks, "by words": markBreaksByWords} {
			got := make([]uint64, words)
			if mark(got, data, delimiter); !slices.Equal(got, want) {
				t.Errorf("%s way marks other breaks for %q", name, delimiter)
			}
		}
	}
}
