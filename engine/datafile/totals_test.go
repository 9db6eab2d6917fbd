package datafile_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"weft/engine/datafile"
)

func TestTotalsThatAddUpAreLeftOut(t *testing.T) {
	const table, rows = "shop,day,paid\nQuay,2025-03-04,41.20\nMill,2025-03-05,8.05\n", "Quay|2025-03-04|41.20 / Mill|2025-03-05|8.05"
	var readings []reading
	for _, total := range []string{
		"Total,,49.25", "TOTAL:,,49.25", "** Grand total **,,49.25", ",Total,49.25", "Summe,,49.25", "Итого,,49.25", "合计,,49.25",
		"Total (2 shops),,49.25", "All shops total,,49.25", "Total,,49", "Total,,$49.25", "\nTotal,,49.25\n\n", "Total,2025-03-31,49.25",
		"Total,-,49.25", "----,----,=====\nTotal,,49.25",
		"Total,,49.25\nAverage,,24.63", "Total,,49.25\nPrepared by accounts, in March, for the board, in haste\nChecked,yes,",
	} {
		readings = append(readings, reading{name: total, content: table + total + "\n", rows: rows, note: "left out the total"})
	}
	checkReadings(t, append(readings, []reading{
		{name: "two columns", content: "k,n\nx,1\ny,2\nTotal,3\n", rows: "x|1 / y|2", note: "line 4"},
		{name: "one row", content: "k,n\nx,7\nTotal,7\n", rows: "x|7"},
		{name: "above its rows", content: "k,n\nTotal,30\nx,10\ny,20\n", rows: "x|10 / y|20", note: "line 2"},
		{name: "above each group", content: "year,sex,n\n2024,Total,30\n2024,f,10\n2024,m,20\n2025,Total,70\n2025,f,30\n2025,m,40\n",
			rows: "2024|f|10 / 2024|m|20 / 2025|f|30 / 2025|m|40"},
		{name: "nested", content: "area,town,item,n\nN,a,p,1\nN,a,q,2\nN,a Total,,3\nN,b,p,4\nN,b Total,,4\nN Total,,,7\nS,c,p,5\nS,c Total,,5\nS Total,,,5\nGrand Total,,,12\n",
			rows: "N|a|p|1 / N|a|q|2 / N|b|p|4 / S|c|p|5", note: "line 4 and 5 more"},
		{name: "rows added below", content: "k,t,n\nx,a,1\ny,b,2\nTotal,,3\nz,c,9\n", rows: "x|a|1 / y|b|2 / z|c|9"},
		{name: "decimal commas", content: "k;n\nx;1.200,50\ny;3,25\nGesamt;1.203,75\n", rows: "x|1200.50 / y|3.25"},
		{name: "with an average and a count", content: "id,price,paid\n11,2.00,6.00\n12,4.00,4.00\n13,3.00,1.50\nTotal,3.00,11.50\n",
			columns: "id bigint, price numeric(18,2), paid numeric(18,2)", rows: "11|2.00|6.00 / 12|4.00|4.00 / 13|3.00|1.50"},
		{name: "a count of text rows", content: "name,town\nAnn,Oslo\nBo,Rome\nTotal,2\n", rows: "Ann|Oslo / Bo|Rome"},
		{name: "without numbers", content: "k,n\nx,1\ny,2\nTotal,\n", rows: "x|1 / y|2", note: "notes"},
		{name: "in records", file: "in.jsonl", content: `{"k":"x","n":1}` + "\n" + `{"k":"y","n":2}` + "\n" + `{"k":"Total","n":3}`, rows: "x|1 / y|2", note: "record 3"},
		{name: "a firm within it", content: "firm,n\nShell,50\nTotal,80\nEni,40\nGrand total,170\n", rows: "Shell|50 / Total|80 / Eni|40"},
		{name: "kept", content: "k,n\nx,1\ny,2\nTotal,3\n", step: "source_options: {totals: keep}", rows: "x|1 / y|2 / Total|3"},
		{name: "no such choice", content: table, step: "source_options: {totals: sum}", refusal: "keep or drop"},
	}...))
}

func TestARowThatIsNamedLikeATotalIsData(t *testing.T) {
	var readings []reading
	for _, content := range []string{
		"firm,day,n\nShell,2025-01-02,5\nEni,2025-01-03,4\nTotal,2025-01-04,80\n",
		"firm,day,n\nShell,2025-01-02,5\nTotal,2025-01-03,5\nEni,2025-01-04,1\n",
		"firm,day,n\nShell,2025-01-02,1\nEni,2025-01-02,2\nTotal,2025-01-03,3\nTotal,2025-01-04,9\nTotal,2025-01-05,7\n",
		"firm,n\nShell,50\nTotal,30\nEni,40\n",
		"firm,n\nShell,12.5\nBP,3.0\nTotal,8.0\nEni,5.0\n",
		"film,n\nAlien,8\nHeat,9\nTotal Recall,7\n",
		"k,n\nx,1\ny,2\nSumatra,3\n",
		"k,n\nx,1\ny,2\nz,3\nw,6\n",
		"k,n\nx,1\ny,2\n,3\n",
		"who,n\nAnn,4\nBo,5\nMax,5\n",
		"area,item,n\nN,p,120\n,q,125\n,r,245\nS,p,1\n",
	} {
		lines := strings.Split(strings.TrimSpace(content), "\n")[1:]
		rows := strings.ReplaceAll(strings.ReplaceAll(strings.Join(lines, " / "), ",", "|"), "/ |", "/ ∅|")
		readings = append(readings, reading{name: content, content: content, rows: rows})
	}
	checkReadings(t, readings)
}

func TestADoubtfulTotalIsAQuestion(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct{ content, says, dropped string }{
		{"k,t,n\nx,a,1\ny,b,2\nTotal,,4\n", "line 4 & do not add up", "x|a|1 / y|b|2"},
		{"k,n\nx,5\ny,9\nTotal,4\n", "line 4", "x|5 / y|9"},
		{"k,n,m\nx,1,5\ny,2,6\nTotal,3,99\n", "line 4", "x|1|5 / y|2|6"},
		{"k,n\nx,1\ny,2\nSubtotal,2\nz,8\n", "line 4", "x|1 / y|2 / z|8"},
		{"k,n\nTotal,100\nx,60\ny,30\n", "line 2", "x|60 / y|30"},
		{"k,t,n\nN,a,1\nN,b,2\nN Total,,3\nS,a,4\nS Total,,5\n", "line 6", "N|a|1 / N|b|2 / S|a|4"},
		{"k,n\nx,12.50\ny,3.00\n,15.50\n", "line 4 & no label", "x|12.50 / y|3.00"},
		{"k,t,n\nx,a,12.50\ny,b,3.00\nKopā,,15.50\n", "line 4 & no label", "x|a|12.50 / y|b|3.00"},
		{"k,n\nx,12.50\ny,3.00\nAll regions,15.50\n", "line 4 & no label", "x|12.50 / y|3.00"},
		{"k,t,n\nx,a,1\ny,b,2\nTotal,-,9\n", "line 4", "x|a|1 / y|b|2"},
		{"k,t,n\nx,a,1\ny,b,2\nTotal,3\n", "line 4", "x|a|1 / y|b|2"},
		{"k,n\nx,101\ny,22\n,123\nz,5\nw,6\n,11\n", "line 4", "x|101 / y|22 / z|5 / w|6"},
	} {
		d.run(c.content, func(d *desk) {
			d.put("in.csv", c.content)
			src := d.source("in.csv", "")
			question := d.question(src, append(strings.Split(c.says, " & "), "totals")...)
			question.Answers[0].Set(&src.Options)
			d.equal("dropped", d.rows(d.open(src, datafile.Exact)), c.dropped)
			question.Answers[1].Set(&src.Options)
			d.equal("kept", strings.Count(d.rows(d.open(src, datafile.Exact)), " / ")+2, strings.Count(c.content, "\n"))
		})
	}
}

// question opens a source that must stop with one, whose lines show the row.
func (d *desk) question(src datafile.Source, words ...string) *datafile.Question {
	d.Helper()
	_, err := d.library.Open(d.Context(), d.duck, src, datafile.Exact)
	d.refused(err, words...)
	question, isQuestion := errors.AsType[*datafile.Question](err)
	if !isQuestion {
		d.Fatalf("got %v, want a question", err)
	}
	shown := false
	for _, line := range question.Lines {
		shown = shown || line.Number == question.Line
	}
	d.equal("the line is shown", shown, true)
	return question
}

func TestAReportWithRandomSubtotalsGivesOnlyItsRows(t *testing.T) {
	d, random := newDesk(t), rand.New(rand.NewPCG(5, 6))
	for round := range 30 {
		var content strings.Builder
		var want []string
		grand := 0
		money := func(cents int) string { return fmt.Sprintf("%.2f", float64(cents)/100) }
		content.WriteString("area,item,paid\n")
		for area := range 1 + random.IntN(5) {
			subtotal := 0
			for item := range 1 + random.IntN(4) {
				cents := random.IntN(200000) - 20000
				subtotal += cents
				fmt.Fprintf(&content, "a%d,i%d,%s\n", area, item, money(cents))
				want = append(want, fmt.Sprintf("a%d|i%d|%s", area, item, money(cents)))
			}
			grand += subtotal
			if round%3 > 0 {
				fmt.Fprintf(&content, "a%d Total,,%s\n", area, money(subtotal))
			}
		}
		if round%3 < 2 {
			fmt.Fprintf(&content, "Total,,%s\n", money(grand))
		}
		d.put("in.csv", content.String())
		d.equal(content.String(), d.rows(d.open(d.source("in.csv", ""), datafile.Exact)), strings.Join(want, " / "))
	}
}

func TestATotalUnderAnUnknownLabelIsDoubtedAboveAnyNotes(t *testing.T) {
	d := newDesk(t)
	rows := "shop,day,amount\n" + strings.Repeat("North,2026-01-05,12.37\n", 3001)
	for _, notes := range []string{"", "Source: the ledger\n", "Source: the ledger\nExported on 5 January 2026\n"} {
		d.put("in.csv", rows+"Kaikki shops,,37122.37\n"+notes)
		_ = d.question(d.source("in.csv", ""), "line 3003")
	}
}
