package xlsx

import (
	"strings"

	"weft/engine/datafile/internal/grid"
)

// pivot is a pivot table, which goes stale as a formula does.
type pivot struct {
	*formulaRun
	sheet *sheet
	// cache names the part that says where its rows come from.
	cache string
}

// pivots adds the pivot tables to the formulas of their sheets.
func (t *tracer) pivots() (pivots []pivot) {
	for _, s := range t.sheets {
		for _, part := range t.linked(s.part, "pivotTable") {
			cells, _ := parseArea(t.read(part).child("location").attr("ref"))
			for _, cache := range t.linked(part, "pivotCacheDefinition") {
				source := t.sourceOf(cache)
				run := &formulaRun{cells: cells, reads: t.trace(source.attr("name"), nil)}
				if position := t.position(source.attr("sheet")); position >= 0 {
					run.reads = append(run.reads, wholeSheets(t.sheets[position:position+1])...)
				}
				s.formulas[cells.Left] = append(s.formulas[cells.Left], run)
				pivots = append(pivots, pivot{run, s, cache})
			}
		}
	}
	return pivots
}

func (b *Book) sourceOf(cache string) *element {
	return b.read(cache).child("cacheSource").child("worksheetSource")
}

// movePivotSources makes the pivot tables that read all the old rows of a sheet read all the new.
func (b *Book) movePivotSources(s *sheet, old, now grid.Area) {
	for _, cache := range b.linked(b.main, "pivotCacheDefinition") {
		source := b.sourceOf(cache)
		area, _ := parseArea(source.attr("ref"))
		isElsewhere := source.attr("id") != "" || !strings.EqualFold(source.attr("sheet"), s.name)
		if isElsewhere || area.Top != old.Top || area.Bottom != old.Bottom {
			continue
		}
		area.Top = now.Top
		area.Bottom = max(now.Bottom, now.Top+1)
		if area.Left == old.Left && area.Right == old.Right {
			area.Left = now.Left
			area.Right = now.Right
		}
		b.edit(cache)
		source.set("ref", area.String())
	}
}
