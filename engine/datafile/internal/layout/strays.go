package layout

import (
	"slices"

	"weft/engine/datafile/internal/grid"
)

// islands are the parts of a sheet that wide gaps set apart. The one at main has the most cells.
func (t *sheetTable) islands() (islands []span, main int) {
	islands = t.spans(func(int) bool { return true })
	if len(islands) == 1 {
		return islands, 0
	}
	counts := t.survey(t.filled().all()).counts
	sizes := make([]int, len(islands))
	for i, island := range islands {
		for _, count := range counts[island.left:island.right] {
			sizes[i] += count
		}
	}
	return islands, slices.Index(sizes, slices.Max(sizes))
}

// cutStrays leaves out what stands far to the right of the table, unless it is a column with a name and values.
func (f *File) cutStrays(t *sheetTable, search func([]grid.Row) heading) {
	islands, main := t.islands()
	right := islands[main].right
	if right == len(t.columns) {
		return
	}
	near := t.filled().within(span{0, right}).first(headRows)
	found := search(near)
	for _, island := range islands[main+1:] {
		cells := t.filled().within(island).first(2)
		if len(cells) > 1 && found.lines > 0 && cells[0].Line == near[found.start].Line && isLabel(cells[0].At(0)) {
			right = island.right
		}
	}
	if right == len(t.columns) {
		return
	}
	if strays := t.filled().within(span{right, len(t.columns)}); len(strays.first(1)) > 0 {
		f.remark("left out what stands in %s, far from the table. Set range in source_options to change that", t.areaOf(strays))
	}
	t.narrow(span{0, right})
	t.readHead()
	t.last = t.filled().lastLine()
}
