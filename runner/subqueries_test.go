package runner_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

const searchedRows = 2000

// searchedFiles have keys that match, keys that do not, and NULL in every column but id.
func searchedFiles() files {
	rows := func(step int) string {
		return "id,code,name,kind,day,amount\n" + repeated(searchedRows, "", func(i int) string {
			n := i * step
			if i%97 == 0 {
				return fmt.Sprintf("%d,,,,,\n", n)
			}
			return fmt.Sprintf("%d,%d,Name%d,k%d,%d-%02d-%02d,%d.50\n", n, n, n, i%(step+1), 2000+n/336, n/28%12+1, n%28+1, i%40)
		})
	}
	return files{"rows.csv": rows(3), "fx.csv": rows(2)}
}

// searches grow in step with the rows.
var searches = []string{
	"select(fx.amount).where(fx.code == table.code).scalar_subquery()",
	"select(fx.amount).where(table.name == fx.name, fx.amount > 5, fx.kind != table.kind).scalar_subquery()",
	"select(fx.id).where(func.lower(fx.name) == func.lower(table.name)).scalar_subquery()",
	"select(fx.id).where(cast(fx.code, Integer) == cast(table.amount * 2, Numeric(9, 2))).scalar_subquery()",
	"select(fx.id).where(fx.code.is_not_distinct_from(table.code)).order_by(fx.id.desc()).limit(1).scalar_subquery()",
	"select(fx.amount).where(fx.day <= table.day).order_by(fx.day.desc()).limit(1).scalar_subquery()",
	"select(fx.id).where(fx.kind == table.kind, fx.day <= cast(table.day, DateTime)).order_by(fx.day.desc()).limit(1).scalar_subquery()",
	"select(fx.name).where(fx.name > table.name).order_by(fx.name).limit(1).scalar_subquery()",
	"select(fx.id).where(fx.kind == table.kind).order_by(fx.amount.desc().nulls_last(), fx.id).offset(1).limit(1).scalar_subquery()",
	"select(func.count()).where(fx.kind == table.kind).scalar_subquery()",
	"select(func.sum(cast(fx.amount * 100, SmallInteger))).where(func.upper(fx.kind) == func.upper(table.kind), fx.id > 9).scalar_subquery()",
	"select(func.sum(fx.amount)).where(fx.id.between(table.id - 2, table.id + 2)).scalar_subquery()",
	"select(func.max(fx.id)).where(fx.id < table.id).scalar_subquery()",
	"select(func.max(fx.amount) + table.id).where(fx.code == table.code).having(func.count() > 0).scalar_subquery()",
	"exists(select(fx.id).where(fx.code == table.code + 1))",
	"exists(select(fx.id).where(fx.kind == table.name))",
	"table.code.in_(select(fx.code))",
	"table.name.in_(select(fx.kind))",
	"~table.name.in_(select(fx.name).where(fx.name != None))",
	"(table.code + 1).not_in(select(func.max(fx.id)).group_by(fx.name))",
	"table.code.not_in(select(fx.code).where(fx.id < 0))",
	"table.code.not_in(select(fx.code).where(fx.id % 2 == table.id % 4))",
	"select(again.id).where(func.lower(fx.name) == func.lower(table.name), again.code + 2 == fx.id).scalar_subquery()",
	"select(select(again.name).where(again.id == fx.id + 2).scalar_subquery()).where(fx.id == table.id).scalar_subquery()",
	"select(func.count()).where(fx.code == table.code, fx.id.not_in(select(again.id * 2))).scalar_subquery()",
	"select(func.max(" + perName + ".c.n)).where(" + perName + ".c.name == table.name).scalar_subquery()",
}

const perName = "select(fx.name, func.sum(fx.id).label('n')).group_by(fx.name).subquery()"

// searching is a step with a column for each expression.
func searching(table string, expressions ...string) string {
	columns := repeated(len(expressions), ", ", func(i int) string {
		return fmt.Sprintf("{target: v%d, expression: %q}", i, expressions[i-1])
	})
	return fmt.Sprintf(`{source: rows.csv, tables: {fx: %s, again: %[1]s}, target_columns: [%s]}`, table, columns)
}

func keeping(condition string) string {
	return fmt.Sprintf(`{source: rows.csv, tables: {fx: fx.csv}, source_where: %q, target_columns: [{target: id, source: id}]}`, condition)
}

// planNode is a part of PostgreSQL's plan.
type planNode struct {
	Rows     float64 `json:"Actual Rows"`
	Loops    float64 `json:"Actual Loops"`
	Filtered float64 `json:"Rows Removed by Filter"`
	Unjoined float64 `json:"Rows Removed by Join Filter"`
	Plans    []planNode
}

func (n planNode) rowsHandled() float64 {
	rows := (n.Rows + n.Filtered + n.Unjoined) * n.Loops
	for _, part := range n.Plans {
		rows += part.rowsHandled()
	}
	return rows
}

// expectLinear returns the plan of a workflow, which must handle only a few rows for each that it reads.
func (s *site) expectLinear(flow string) string {
	s.t.Helper()
	text, err := s.PlanOf(s.t.Context(), parse(s.t, flow))
	var plans []struct{ Plan planNode }
	if err != nil || json.Unmarshal([]byte(text), &plans) != nil {
		s.t.Errorf("%s has no plan: %v", flow, err)
	} else if each := plans[0].Plan.rowsHandled() / searchedRows; each > 30 {
		s.t.Errorf("%s handles %.0f rows for each", flow, each)
	}
	return text
}

func (s *site) expectSameAs(other *site, flow string) {
	s.t.Helper()
	outcome := func(s *site) string {
		result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{CountLosses: true})
		if err != nil {
			s.t.Errorf("%s: %v", flow, err)
		}
		var lost int64
		for _, loss := range result.Lost {
			lost += loss.Count
		}
		return fmt.Sprint(lost, " lost; ", spell(result))
	}
	if got, want := outcome(s), outcome(other); got != want {
		s.t.Errorf("%s gives\n  %.300s\nwant\n  %.300s", flow, got, want)
	}
}

// searchingSite has so little memory that the server hashes no set of these rows.
func searchingSite(t *testing.T) *site {
	s := newSite(t, enginetest.Postgres(t), searchedFiles())
	database := s.ask("SELECT current_database()")[0]
	s.exec("ALTER DATABASE " + database + " SET work_mem = '64kB'")
	if enginetest.PostgresMajor(t) >= 13 {
		s.exec("ALTER DATABASE " + database + " SET hash_mem_multiplier = 1")
	}
	return s
}

func TestSubqueriesGrowInStepWithTheRows(t *testing.T) {
	s := searchingSite(t)
	duck := newSite(t, enginetest.DuckDB(t), searchedFiles())
	flows := []string{
		keeping("~table.id.in_(select(fx.id))"),
		keeping("table.id.in_(select(fx.id)) and ~exists(select(fx.id).where(fx.code == table.code + 6))"),
		keeping("cast(table.amount * 100, SmallInteger).in_(select(fx.id))"),
		keeping("table.id < 9 or exists(select(fx.id).where(fx.name == table.name))"),
		`steps: [{name: doubled, source: fx.csv, target_columns: [{target: code, expression: table.code * 2}, {target: amount, source: amount}]}, ` +
			searching("doubled", searches[0]+" + "+strings.Replace(searches[0], "table.code", "table.code + 1", 1)) + `]`,
	}
	for _, flow := range flows {
		s.expectLinear(flow)
		s.expectSameAs(duck, flow)
	}
	for _, expression := range searches {
		s.expectLinear(searching("fx.csv", expression))
	}
	losing := "select(func.sum(cast(fx.amount * 1000, SmallInteger))).where(fx.kind == table.kind).scalar_subquery()"
	s.expectSameAs(duck, searching("fx.csv", append(searches, losing)...))
}

func TestASearchedTableIsCopiedOnlyIfItLacksAnIndex(t *testing.T) {
	s := searchingSite(t)
	s.run(`{source: fx.csv, target: fx}`)
	flow := searching("fx", searches[0]+" + select(func.count()).where(fx.code == table.id).scalar_subquery()")
	if plan := s.expectLinear(flow); strings.Contains(plan, `"Relation Name": "fx"`) {
		t.Errorf("the table is searched without an index: %s", plan)
	}
	s.exec("CREATE INDEX own ON fx (code)", "ANALYZE fx")
	if plan := s.expectLinear(flow); !strings.Contains(plan, `"Index Name": "own"`) || strings.Contains(plan, `"Index Name": "weft`) {
		t.Errorf("the table's own index is not used: %s", plan)
	}
}

func TestSearchesKeepTheirMeaning(t *testing.T) {
	long := repeated(200, "", func(i int) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, i))) })
	given := files{"rows.csv": "id,k\n1,a\n2,b\n3,\n4," + long + "\n", "fx.csv": "k,v\nb,9\na,5\nb,7\nc,1\nc,2\n" + long + ",3\n"}
	onDatabases(t, given, func(t *testing.T, s *site) {
		s.expectPreview(searching("fx.csv", "select(fx.v).where(fx.k == table.k, fx.v < 9).scalar_subquery()"), "v1; 5; 7; ∅; 3")
		s.expectPreview(searching("fx.csv", "select(func.string_agg(fx.v, '')).where(fx.k == table.k).scalar_subquery()"), "v1; 5; 97; ∅; 3")
		s.expectPreview(searching("fx.csv", "select(fx.v).where(fx.v > table.id).limit(1).scalar_subquery()"), "v1; 9; 9; 9; 9")
		const below = "select(fx.v).where(fx.v < table.id).subquery()"
		s.expectPreview(searching("fx.csv", "(table.id - 1).in_(select("+below+".c.v))"), "v1; false; true; true; true")
		_, err := s.tryRun(`{target: out.csv, ` + searching("fx.csv", "select(fx.v).where(fx.k == table.k).scalar_subquery()")[1:])
		expectError(t, err, "ore than one row")

		s.run(`steps: [{source: rows.csv, target: ids}, {source: fx.csv, target: fx},
			{name: unknown, source: ids, tables: {fx: fx}, source_where: "table.id.not_in(select(fx.v))", target_columns: [{target: id, source: id}]},
			{source: unknown, target: seen, target_type: view}]`)
		s.expect("seen", "id; 4")
	})
}

func TestAStepThatIsAlsoSearchedHasOneSetOfRandomValues(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"a.csv": "id\n1\n2\n"})
	s.run(`steps: [{name: drawn, source: a.csv, target_columns: [{target: id, source: id}, {target: r, expression: func.random()}]},
		{source: drawn, tables: {fx: drawn}, target: same,
		target_columns: [{target: v1, expression: "select(fx.id).where(fx.r == table.r).scalar_subquery()"}]}]`)
	s.expect("same", "v1; 1; 2")
}
