package bind_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/exprtest"
)

var (
	agreeCases = flag.Int("agree.cases", 300, "how many random expressions to compare")
	agreeSeed  = flag.Uint64("agree.seed", 1, "the seed of the random expressions")
)

// grammar has, for each type, its leaves and its forms. In a form, a capital after $ is an expression of that type.
var grammar = map[byte]struct{ leaves, forms string }{
	'I': {"id ¦ small ¦ big ¦ 0 ¦ 2 ¦ -3 ¦ 10 ¦ cast(None, Integer)",
		`($I + $I) ¦ ($I - $K) ¦ ($K * $I) ¦ ($I // $I) ¦ ($I % $I) ¦ (-$I) ¦ func.abs($I) ¦ func.sign($N) ¦ func.length($T) ¦ func.octet_length($T) ¦
		func.strpos($T, $T) ¦ func.ascii($T) ¦ cast($N, Integer) ¦ cast($T, BigInteger) ¦ cast($I, SmallInteger) ¦ cast($F, Integer) ¦ cast($B, Integer) ¦ ($D - $D) ¦
		func.date_part($P, $M) ¦ func.date_diff($U, $M, $M) ¦ func.integerize_round($T) ¦ func.integerize_truncate($T) ¦ func.div($I, $I) ¦
		func.width_bucket($N, -5, 100, 7) ¦ func.cardinality($A) ¦ func.array_length($A, 1) ¦ func.array_position($A, $T) ¦ func.json_array_length($J) ¦
		extract('hour', $V) ¦ extract('month', $V) ¦ extract('day', $V) ¦ extract('minute', clock) ¦ func.nullif($I, $I) ¦ func.greatest($I, $I) ¦ func.coalesce($I, $I)`},
	'K': {"(id - 4) ¦ id ¦ 0 ¦ 1 ¦ 2 ¦ -1 ¦ -2 ¦ 5 ¦ (small % 5)", ""},
	'N': {"money ¦ rate ¦ bare ¦ small ¦ id ¦ 1.5 ¦ -0.25 ¦ 0.001 ¦ 100",
		`($N + $N) ¦ ($N - $I) ¦ ($N * $N) ¦ ($N / $N) ¦ ($I / $I) ¦ ($N // $N) ¦ ($N % $N) ¦ (-$N) ¦ func.abs($N) ¦ func.round($N) ¦ func.round($N, $K) ¦
		func.trunc($N, $K) ¦ func.ceil($N) ¦ func.floor($N) ¦ func.round(ratio, 2) ¦ cast($N, Numeric(8, 1)) ¦ cast($T, Numeric) ¦ cast($T, Numeric(5, 2)) ¦ cast(ratio, Numeric(12, 3)) ¦
		func.numericize($T) ¦ func.metric_multiply($T) ¦ func.percent($T) ¦ func.decimal_comma($T) ¦ func.safe_divide($N, $N, 0) ¦ func.least($N, $N, $I) ¦ func.coalesce($N, $N) ¦
		func.nullif($N, $N) ¦ ($N if $B else $N) ¦ IIF($B, $N) ¦ func.elapsed_seconds($M, $M) ¦ extract('second', $S) ¦ extract('epoch', $M) ¦ extract('epoch', $V) ¦
		func.to_number($T, '9,999.99') ¦ cast($J, Numeric) ¦ func.null_values($N, 0, 'n/a', 2.5)`},
	'F': {"ratio ¦ cast(money, Float) ¦ cast(rate, Float)",
		`($F * $N) ¦ ($F / $F) ¦ ($N / $F) ¦ func.abs($F) ¦ func.sqrt($N) ¦ func.cbrt($F) ¦ func.ln($F) ¦ func.log($N) ¦ func.log(2, $N) ¦ func.exp($K) ¦ (ratio ** $K) ¦
		func.atan($F) ¦ func.atan2(ratio, id) ¦ func.asin(ratio) ¦ func.sin(ratio) ¦ func.round(ratio) ¦ func.floor(ratio) ¦ (ratio // $K) ¦ (ratio % $K) ¦ cast($T, Float) ¦ func.coalesce($F, $N)`},
	'T': {`name ¦ spelled ¦ name ¦ 'a' ¦ '' ¦ ' ' ¦ 'é%' ¦ "it's" ¦ '\\' ¦ '-' ¦ cast(None, Text)`,
		`($T + $T) ¦ func.concat($T, $N, $B) ¦ func.concat_ws($T, $T, $D) ¦ func.upper($T) ¦ func.lower($T) ¦ func.initcap($T) ¦ func.trim($T) ¦ func.btrim($T, $T) ¦
		func.ltrim($T, $T) ¦ func.lpad($T, $K, $T) ¦ func.rpad($T, $K + 8, $T) ¦ func.lpad($T, $K) ¦ func.left($T, $K) ¦ func.right($T, $K) ¦ func.substr($T, $K) ¦ func.substr($T, $K, $K) ¦
		func.split_part($T, $T, $K) ¦ func.replace($T, $T, $T) ¦ func.translate($T, $T, $T) ¦ func.repeat($T, $K) ¦ func.reverse($T) ¦ func.md5($T) ¦ func.chr($K + 64) ¦ func.to_hex($I) ¦
		func.quote_literal($T) ¦ func.regexp_replace($T, $R, r'<\0>', 'g') ¦ func.regexp_replace($T, $R, '') ¦ func.regexp_substr($T, $R) ¦ func.regexp_substr($T, $R, 1, $K) ¦ func.zfill($T, $K) ¦
		func.slice_string($T, $K, $K) ¦ func.normalize_whitespace($T) ¦ func.trim_whitespace($T) ¦ func.only_ascii($T) ¦ func.strip_accents($T) ¦ func.normalize_unicode($T) ¦ func.digits_only($T) ¦
		cast($N, Text) ¦ cast($M, Text) ¦ cast($V, Text) ¦ cast(ratio, Text) ¦ cast($A, Text) ¦ cast(clock, Text) ¦ func.greatest($T, $T) ¦ func.nullif($T, $T) ¦ DECODE($T, $T, $T, $T) ¦
		func.to_char($M, 'Dy FMDD Month YYYY HH12:MI am') ¦ func.to_char($M, 'IYYY-"W"IW-ID Q DDD') ¦ func.to_char($N, 'FM9,990.09') ¦ func.to_char($N, '9999.9MI') ¦ func.to_char($V, 'DD HH24:MI:SS') ¦
		func.array_to_string($A, '/') ¦ func.array_to_string($A, '', '?') ¦ $A[$K] ¦ func.json_typeof($J) ¦ func.json_extract_path_text($J, 'a') ¦ func.json_extract_path_text($J, 'b', $K + 2)`},
	'R': {`r'\d+' ¦ r'\w+' ¦ r'\s' ¦ r'^.' ¦ r'.$' ¦ '[a-z]+' ¦ '[[:upper:]]' ¦ r'[^\d.]+' ¦ '(?i)A'`, ""},
	'B': {"flag ¦ True ¦ False ¦ (id > 4)",
		`($N < $N) ¦ ($I == $N) ¦ ($I >= $I) ¦ ($T < $T) ¦ ($T == $T) ¦ ($M <= $M) ¦ ($V > $V) ¦ (ratio > $N) ¦ ($B & $B) ¦ ($B or $B) ¦ (not $B) ¦ ($T is None) ¦ ($N in [$N, $I, None]) ¦
		literal($T).between($T, $T) ¦ literal($N).is_distinct_from($N) ¦ literal($T).like('%a_%') ¦ literal($T).ilike(r'%É\%%') ¦ literal($T).contains($T) ¦ literal($T).startswith($T) ¦
		literal($T).iendswith($T) ¦ literal($T).regexp_match($R) ¦ cast($T, Boolean) ¦ cast($N, Boolean) ¦ ($T in $A) ¦ ($B < $B) ¦ ($A == $A)`},
	'D': {"day ¦ cast('2024-03-31', Date)",
		`($D + $K) ¦ ($D - $K) ¦ cast($M, Date) ¦ cast($T, Date) ¦ func.date_trunc($U, $D) ¦ func.last_day($M) ¦ func.date_add($D, months=$K) ¦ func.date_add($D, years=$K, weeks=$K) ¦
		func.to_date($T, 'YYYY-MM-DD') ¦ func.to_date(func.to_char($D, 'FMDD Mon YY'), 'DD Mon YY') ¦ func.excel_date($N) ¦ func.least($D, $D)`},
	'S': {"seen ¦ cast(zoned, DateTime)",
		`($S + $V) ¦ ($D - $V) ¦ ($D + clock) ¦ cast($T, DateTime) ¦ func.date_trunc($U, $S) ¦ func.date_add($S, hours=$K, seconds=rate) ¦ func.unix_to_timestamp($N) ¦
		func.to_timestamp($T, 'YYYY-MM-DD HH24:MI:SS') ¦ func.to_timestamp(func.to_char($S, 'YYYYMMDD HH12MISS.US PM'), 'YYYYMMDD HH12MISS.US PM') ¦ func.coalesce($S, $D)`},
	'M': {"day ¦ seen ¦ zoned", "$D ¦ $S ¦ (zoned + $V) ¦ func.date_trunc($U, zoned) ¦ cast($T, timestamptz)"},
	'V': {"span ¦ cast('90 minutes', Interval)",
		`($S - $S) ¦ ($V + $V) ¦ ($V - $V) ¦ (-$V) ¦ ($V * $K) ¦ ($V / 4) ¦ ($V * 1.5) ¦ func.age($M, $M) ¦ func.justify_days($V) ¦ func.justify_hours($V) ¦ func.justify_interval($V) ¦
		func.make_interval(months=$K, days=$K, secs=rate) ¦ func.date_trunc('hour', $V) ¦ (clock - cast($S, Time)) ¦ cast(cast($V, Text), Interval)`},
	'A': {"func.string_to_array(name, ' ') ¦ ['a', None, '']", "func.string_to_array($T, $T) ¦ func.array_append($A, $T) ¦ func.array_cat($A, $A) ¦ [$T, $T] ¦ cast($J, 'text[]') ¦ func.nullif($A, $A)"},
	'J': {"doc", `$J['a'] ¦ $J['b'] ¦ $J[$K] ¦ func.to_json($T) ¦ func.to_json($N) ¦ func.to_json($M) ¦ func.to_json($A) ¦ func.to_json(ratio) ¦ func.to_json($V)`},
	'P': {"'year' ¦ 'quarter' ¦ 'month' ¦ 'week' ¦ 'day' ¦ 'dow' ¦ 'isodow' ¦ 'doy' ¦ 'isoyear' ¦ 'hour' ¦ 'century' ¦ 'decade' ¦ 'millennium' ¦ 'microseconds'", ""},
	'U': {"'year' ¦ 'quarter' ¦ 'month' ¦ 'week' ¦ 'day' ¦ 'hour' ¦ 'minute' ¦ 'second' ¦ 'decade' ¦ 'century'", ""},
	// G is a summary, and W a window.
	'G': {"func.count()",
		`func.sum($N) ¦ func.sum($I) ¦ func.sum($V) ¦ func.avg($N) ¦ func.avg(distinct($K)) ¦ func.min($T) ¦ func.max($T) ¦ func.max($B) ¦ func.min($M) ¦ func.max($A) ¦ func.median($N) ¦ func.median($I) ¦ func.median(ratio) ¦
		func.mode($T) ¦ func.mode($K) ¦ func.mode($B) ¦ func.first($T) ¦ func.last($N) ¦ func.last($A) ¦ func.first($J).filter($B) ¦ func.count(distinct($T)) ¦ func.count($N).filter($B) ¦ func.stddev($K) ¦ func.var_pop(rate) ¦
		func.corr($K, $K) ¦ func.covar_pop(rate, id) ¦ func.string_agg($T, ',') ¦ func.string_agg(distinct($T), ',') ¦ func.string_agg($T, '').within_group(literal($T).desc()) ¦ func.array_agg($N) ¦ func.array_agg(distinct($K)) ¦
		func.array_agg($T).filter($B) ¦ func.percentile_disc(0.3).within_group(literal($T)) ¦ func.percentile_disc(0.5).within_group(literal($N).desc()) ¦ func.percentile_cont(0.9).within_group(rate) ¦ func.bool_and($B)`},
	// X computes with summaries, and Y with windows.
	'X': {"func.count()",
		`func.numericize(func.max($T)) ¦ func.zfill(func.min($T), func.count()) ¦ func.to_char(func.sum($N), '999,990.00') ¦ cast(func.avg($N), Integer) ¦ func.round(func.sum($N) / func.sum($I) * 100, 2) ¦
		func.array_to_string(func.array_agg($N), ',') ¦ func.array_to_string(func.array_agg($M), ',') ¦ func.array_to_string(func.array_agg(ratio), ',', '?') ¦ func.array_agg($T)[2] ¦ func.to_json(func.array_agg($N)) ¦
		func.initcap(func.string_agg($T, ' ')) ¦ func.to_date(func.max($T), 'YYYY-MM-DD') ¦ (func.sum($N) // func.count($T)) ¦ cast($G, Text) ¦ func.json_build_object('a', $G) ¦
		func.width_bucket(func.avg($N), 0, func.max($I), 4) ¦ func.upper(func.unnest(func.array_agg($T))) ¦ func.json_object_keys(func.first(doc))`},
	'Y': {"func.count().over()",
		`cast($W, Text) ¦ func.numericize(func.lag($T).over()) ¦ func.to_char(func.sum($N).over(order_by=id), 'FM990.0') ¦ func.round($N / func.sum($N).over(), 4) ¦
		func.array_to_string(func.array_agg($I).over(order_by=id), ',') ¦ func.substr(func.lead($T).over(), func.rank().over(order_by=$B) - 2, $K) ¦ func.to_json($W)`},
	'W': {"func.row_number().over()",
		`func.rank().over(order_by=literal($T)) ¦ func.dense_rank().over(partition_by=$B, order_by=desc($N)) ¦ func.row_number().over(order_by=literal($K).nulls_first()) ¦ func.ntile(4).over(order_by=literal($T)) ¦
		func.lag($T, $K, 'none').over(order_by=$M) ¦ func.lead($N).over(partition_by=$B) ¦ func.first_value($T).over(order_by=$B) ¦ func.last_value($N).over(partition_by=$B) ¦ func.nth_value($T, 2).over(order_by=$K, rows=(-2, 1)) ¦
		func.sum($N).over(order_by=$K) ¦ func.sum($I).over(order_by=id + $K, range_=(-2, 0)) ¦ func.avg($N).over(order_by=$B, rows=(-1, 1)) ¦ func.count().over(order_by=$D, range_=(-400, 0)) ¦ func.max($T).over(partition_by=$B) ¦
		func.median($N).over(partition_by=$B) ¦ func.percentile_cont(0.25).within_group(desc(rate)).over() ¦ func.percentile_disc(0.25).within_group(literal($T).desc()).over(partition_by=$B) ¦ func.count(distinct($T)).over(partition_by=$B) ¦
		func.string_agg($T, ',').over(partition_by=$B) ¦ func.array_agg($K).within_group(literal($T)).over() ¦ func.last($T).over(partition_by=$B) ¦ func.first($T).filter($B).over() ¦ func.cume_dist().over(order_by=$V)`},
}

var hole = regexp.MustCompile(`\$[A-Z]`)

func generate(random *rand.Rand, kind byte, depth int) string {
	choices := grammar[kind].forms
	if depth == 0 || choices == "" {
		choices = grammar[kind].leaves
	}
	forms := strings.Split(choices, "¦")
	return hole.ReplaceAllStringFunc(strings.TrimSpace(forms[random.IntN(len(forms))]), func(inner string) string {
		return generate(random, inner[1], random.IntN(depth))
	})
}

// An overflow stops a step on any engine, but PostgreSQL's decimals have more room before they do.
var overflow = regexp.MustCompile(`(?i)overflow|out of range|could not cast value`)

func TestEnginesAgreeOnRandomExpressions(t *testing.T) {
	reference := openAwkward(t, enginetest.Postgres(t))
	enginetest.Each(t, func(t *testing.T, url string) {
		other := openAwkward(t, url)
		if other.Scope.Dialect.ID == reference.Scope.Dialect.ID {
			return
		}
		const kinds = "IINNNFTTTTBBDSMVAJGGWWXY"
		random, compared := rand.New(rand.NewPCG(*agreeSeed, 0)), 0
		cases := *agreeCases / enginetest.Stride(url)
		for range cases {
			if agree(t, reference, other, generate(random, kinds[random.IntN(len(kinds))], 1+random.IntN(3))) {
				compared++
			}
		}
		if compared < cases*9/10 {
			t.Errorf("only %d of %d expressions gave values on both engines", compared, cases)
		}
	})
}

// agree reports whether both engines gave values, which must then be equal.
func agree(t *testing.T, reference, other *exprtest.Table, expression string) bool {
	t.Helper()
	want, wantErr := reference.Eval(expression)
	got, gotErr := other.Eval(expression)
	for _, err := range []error{wantErr, gotErr} {
		var refusal *exprtest.Refusal
		if errors.As(err, &refusal) && refusal.Code == model.UnknownFunction || err != nil && overflow.MatchString(err.Error()) {
			return false
		} else if err != nil {
			t.Errorf("%s: %v", expression, err)
			return false
		}
	}
	v, _ := reference.Scope.Bind(expression)
	if !slices.EqualFunc(want, got, func(a, b string) bool { return a == b || v.Type.Is(model.Float) && closeFloats(a, b) }) {
		t.Errorf("%s\n%s: %q\n%s: %q", expression, reference.Scope.Dialect.ID, want, other.Scope.Dialect.ID, got)
	}
	if want, got := losingRows(t, reference, expression), losingRows(t, other, expression); want != got && want != "" && got != "" {
		t.Errorf("%s\nloses in the rows %s on %s, and %s on %s", expression, want, reference.Scope.Dialect.ID, got, other.Scope.Dialect.ID)
	}
	return true
}

// losingRows marks the rows in which an expression loses a value, and checks that it can stop at exactly those.
// It is empty where nothing can be lost, or an overflow is in the way.
func losingRows(t *testing.T, table *exprtest.Table, expression string) string {
	t.Helper()
	v, _ := table.Scope.Bind(expression)
	ofInput, ofValue := v.Loss.InSummaries()
	marks := ""
	for _, loss := range []bind.Loss{ofInput, ofValue} {
		if !loss.Possible() {
			continue
		}
		lost := loss.Lost()
		lost.Reads = v.Reads
		values, err := table.Values(lost)
		if err != nil {
			if !overflow.MatchString(err.Error()) {
				t.Errorf("the losses of %s: %v", expression, err)
			}
			return ""
		}
		for _, value := range values {
			marks += map[bool]string{true: "-", false: "x"}[value == exprtest.Null]
		}
	}
	if marks != "" && !v.Summary && !v.Expands {
		v.SQL = v.Loss.OrStop(v.Expr(), v.Type).SQL
		if _, err := table.Values(v); (err != nil) != strings.Contains(marks, "x") {
			t.Errorf("%s loses in the rows %s, and made to stop at a loss it gives %v", expression, marks, err)
		}
	}
	return marks
}

func closeFloats(a, b string) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return xErr == nil && yErr == nil && math.Abs(x-y) <= 1e-12*max(math.Abs(x), 1e-3)
}
