package datafile_test

import (
	"strings"
	"testing"

	"weft/engine/datafile"
)

func TestRowsThatAreNoData(t *testing.T) {
	const body, rows, columns = "a,4\nb,9\n", "a|4 / b|9", "tag text, n bigint"
	checkReadings(t, []reading{
		{name: "units", content: "tag,n\n,kg\n" + body, columns: columns, rows: rows, note: "units"},
		{name: "units in brackets", content: "tag,n\n-,[furlongs]\n" + body, columns: columns, rows: rows, note: "units"},
		{name: "units in every column", content: "depth,heat,salt\nm,°C,mg/l\n1,2,3\n", rows: "1|2|3", note: "units"},
		{name: "units under a saved header", content: "tag,n\n,in thousands\n" + body, step: "source_options: {header: true}", rows: rows},
		{name: "an odd first value is no unit", content: "tag,n\nz,pending\n" + body, rows: "z|pending / " + rows, note: "!mostly numbers"},
		{name: "repeated header", content: "tag,n\na,4\n\ufeff\"Tag\", n\nb,9\n", columns: columns, rows: rows, note: "repeat"},
		{name: "repeated page top", content: "Page 1\n\ntag,n\n,kg\n" + strings.Repeat(body, 3) + "c,\n\nPage 2\n\ntag,n\n,kg\n" + body,
			columns: columns, rows: strings.Repeat(rows+" / ", 3) + "c|∅ / " + rows, note: "repeat"},
		{name: "repeated in another order", content: "tag,n\na,4\nb,9\nc,1\nd,2\nn,tag\n9,b\n", refusal: "line 6 & another order"},
		{name: "repeated in one column", content: "n\n1\nn\n2\n", rows: "1 / 2", note: "repeat"},
		{name: "line of dashes", content: "tag,n\n----,-\n" + body, columns: columns, rows: rows, note: "dashes"},
		{name: "a value like its name", content: "name\nann\nname\n", rows: "ann / name"},
		{name: "comments", content: "# made by \"logger, v2\n#\n\n#site: pier\ntag,n\n" + body, columns: columns, rows: rows, note: "3 comment lines"},
		{name: "a comment like a row", content: "# version,2\ntag,n\n" + body, columns: columns, rows: rows, note: "comment"},
		{name: "comments over text", content: "# list, v2\nshop,who\nA,x\n", columns: "shop text, who text", rows: "A|x"},
		{name: "comments over semicolons", content: "# a, b, c\ntag;n\na;4\nb;9\n", columns: columns, rows: rows},
		{name: "a header with a hash", content: "# note\n#tag,n\n" + body, columns: "#tag text, n bigint", rows: rows},
		{name: "a column named hash", content: "#,who\nx,ann\ny,bo\n", columns: "# text, who text", rows: "x|ann / y|bo"},
		{name: "rows with a hash", content: "#f00,1\n#0f0,2\nred,3\n", rows: "#f00|1 / #0f0|2 / red|3"},
		{name: "white space last", content: "tag;n\na;4;\"\r\n\"\nb;9;\t\n", columns: columns, rows: rows, note: "white space"},
		{name: "source line", content: "tag,n\n" + body + "Source: the stores, and the mill, too\n", rows: rows, note: "notes"},
		{name: "notes after a gap", content: "tag,n\n" + body + ",\nAll figures are provisional,\n* estimated,\n", rows: rows, note: "notes"},
		{name: "count of rows", content: "id,tag\n1,a\n2,b\n(2 rows)\n", columns: "id bigint, tag text", rows: "1|a / 2|b", note: "notes"},
		{name: "a last row with only a name", content: "tag,n\n" + body + "\nNew South Wales,\n", rows: rows + " / New South Wales|∅"},
		{name: "loose text between rows", content: "tag,n\na,4\nSource: x,\nb,9\n", rows: "a|4 / Source: x|∅ / b|9"},
		{name: "second table", content: "tag,n,m\na,4,1\nb,9,1\nc,1,1\nd,1,1\n\nwho,age,kids\nann,31,2\n", refusal: "line 7 & second table"},
		{name: "cut short", content: "a,b,c\n1,2,3\n4,5,6\n7,8", refusal: "line 4 & cut short"},
		{name: "broken by a line end", content: "id,note,n\n1,fine,3\n2,two\nlines,4\n3,fine,5\n", refusal: "line 3 & line break"},
	})
}

func TestTheFirstRowsAreToldApart(t *testing.T) {
	const two = "column1 text, column2 bigint"
	checkReadings(t, []reading{
		{name: "data", content: "x,1\ny,2\nz,3\n", columns: two, rows: "x|1 / y|2 / z|3", note: "no header"},
		{name: "one row of numbers", content: "1.5,2\n", rows: "1.5|2"},
		{name: "counting data", content: "1,2,3\n4,5,6\n", rows: "1|2|3 / 4|5|6"},
		{name: "years as data", content: "ann,1984\nbo,1991\n", columns: two, rows: "ann|1984 / bo|1991"},
		{name: "dates as data", content: "2025-01-02,4\n2025-01-03,5\n", rows: "2025-01-02|4 / 2025-01-03|5"},
		{name: "data with a gap", content: "x,,7\ny,2,8\n", rows: "x|∅|7 / y|2|8"},
		{name: "data under a title", content: "Readings\n\nx,5\ny,6\nz,7\n", rows: "x|5 / y|6 / z|7"},
		{name: "years in order", content: "land,2025,2024\nx,1850,1790\n", columns: "land text, 2025 bigint, 2024 bigint", rows: "x|1850|1790"},
		{name: "a pivot", content: "shop,10,20\nx,5,6\n", columns: "shop text, 10 bigint, 20 bigint", rows: "x|5|6"},
		{name: "years alone", content: "2023,2024\n5,6\n", columns: "2023 bigint, 2024 bigint", rows: "5|6"},
		{name: "one year", content: "land,2024\nx,17\n", columns: "land text, 2024 bigint", rows: "x|17"},
		{name: "dates over numbers", content: "land,2025-01-31\nx,17\n", columns: "land text, 2025-01-31 bigint", rows: "x|17"},
		{name: "numbers after an unnamed column", content: ",0,1\nx,5,6\ny,7,8\n", rows: "x|5|6 / y|7|8"},
		{name: "two lines", content: "site,staff,\n,day,night\nx,1,2\ny,3,4\n", columns: "site text, staff day bigint, night bigint", rows: "x|1|2 / y|3|4", note: "joined"},
		{name: "two lines with years", content: "site,sold,sold\n,2024,2025\nx,1,2\n", columns: "site text, sold 2024 bigint, sold 2025 bigint", rows: "x|1|2"},
		{name: "groups over repeated names", content: ",Q1,,Q2,\nsite,n,m,n,m\nx,1,2,3,4\n",
			columns: "site text, Q1 n bigint, Q1 m bigint, Q2 n bigint, Q2 m bigint", rows: "x|1|2|3|4", note: "joined"},
		{name: "wide title", content: "Sales, by site, final, v2\ntag,n\na,4\nb,9\n", columns: "tag text, n bigint", rows: "a|4 / b|9", note: "title"},
		{name: "wide title without spaces", content: "Report,north,final\ntag,n\na,4\nb,9\n", columns: "tag text, n bigint", rows: "a|4 / b|9"},
		{name: "title as wide", content: "Sales, by site\ntag,n\na,4\nb,9\n", columns: "tag text, n bigint", rows: "a|4 / b|9"},
		{name: "wide title over text", content: "Staff, by site, final\nwho,site\nann,x\n", columns: "who text, site text", rows: "ann|x"},
		{name: "rows shorter than the header", content: "a,b,c\nx,y\np,q\n", rows: "x|y|∅ / p|q|∅", note: "!fewer fields"},
		{name: "sparse first rows", content: "name,,\nAnn,,\nBo,1,2\nCy,3,4\n", rows: "Ann|∅|∅ / Bo|1|2 / Cy|3|4"},
	})
}

func TestEachAnswerAboutALineSettlesIt(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct {
		content, says string
		rows          []string
	}{
		{"quay,1,2,3\nx,40,7,9\n", "line 1 & header", []string{"x|40|7|9", "quay|1|2|3 / x|40|7|9"}},
		{"tag,n\n,planned\na,4\nb,9\n", "line 2 & header: 2", []string{"a|4 / b|9", "∅|planned / a|4 / b|9"}},
		{"site,contact,\n,name,town\nx,ann,Oslo\n", "line 2 & header: 2", []string{"x|ann|Oslo", "∅|name|town / x|ann|Oslo"}},
		{"North,,\nSouth,5,6\nEast,7,8\n", "line 1 & header", []string{"South|5|6 / East|7|8", "North|∅|∅ / South|5|6 / East|7|8"}},
		{"name\nSmith,John\nDoe,Jane\n", "line 1 & skip", []string{"Doe|Jane", "Smith,John / Doe,Jane"}},
		{"id,item,n\n1,\"big,4\n2,plain,5\n3,pipe 12\",6\n", "line 2 & line 4 & quote", []string{`1|"big|4 / 2|plain|5 / 3|pipe 12"|6`, "1|big,4\n2,plain,5\n3,pipe 12|6"}},
		{"id,item\n1,\"a \\\"big\\\" box\"\n", "line 2 & escape", []string{`1|a "big" box`, `1|"a \"big\" box"`}},
	} {
		d.run(c.content, func(d *desk) {
			d.put("in.csv", c.content)
			question := d.question(d.source("in.csv", ""), strings.Split(c.says, " & ")...)
			d.equal("answers", len(question.Answers), len(c.rows))
			for i, answer := range question.Answers {
				src := d.source("in.csv", "")
				answer.Set(&src.Options)
				d.equal(answer.Label, d.rows(d.open(src, datafile.Exact)), c.rows[i])
			}
		})
	}
}

func TestQuotesAndEscapes(t *testing.T) {
	const escape = `source_options: {escape: '\'}`
	checkReadings(t, []reading{
		{name: "escaped", content: `a,b` + "\n" + `"5\" \\","x""y"` + "\n" + `p\,q,C:\temp` + "\n", step: escape, rows: `5" \|x"y / p,q|C:\temp`},
		{name: "escaped line end", content: "a,b\nx\\\ny,1\nz,2,3\n", step: escape, refusal: "line 4"},
		{name: "escape across buffers", content: "a,b\n" + strings.Repeat(`"\"\"",\,`+"\n", 20000), step: escape,
			rows: strings.TrimSuffix(strings.Repeat(`""|, / `, 20000), " / ")},
		{name: "a backslash is text", content: "a,b\n\"C:\\\",1\n", rows: `C:\|1`},
		{name: "prose with as many commas", content: "id,note\n1,\"hello\nworld, again\"\n2,x\n", rows: "1|hello\nworld, again / 2|x"},
		{name: "an address", content: "who,home\nann,\"1 Quay\nOslo, Norway\"\n", rows: "ann|1 Quay\nOslo, Norway"},
		{name: "swallowed text rows", content: "who,item\nann,\"big\nbo,plain\ncy,pipe 12\"\n", refusal: "line 2 & quote"},
		{name: "bytes before quotes", content: "\"a\";\"b\"\n\"caf\xe9\";\"x\"\n", refusal: "line 2 & encoding"},
		{name: "late bytes before quotes", content: "a,b\n" + strings.Repeat("1,x\n", 20000) + "2,\"\xe9\"y\n", refusal: "line 20002 & encoding"},
	})
}
