"""What is timed: the inputs, the right answers, and each program's best ordinary way to the answer."""
from dataclasses import dataclass, replace

from measure import Bench, Contest, Data, Entrant

PAIRS = Data("pairs", 50_000_000)
MONTHS = Data("months", 55_000_000)
HOT = Data("hot", 50_000_000)

TAB = "-t $'\\t'"
SORT = "sort -s -S 4G"
BY_WORD = f'{SORT} {TAB} -k1,1 -k2,2n "$IN"'
BY_NUMBER = f'{SORT} {TAB} -k1,1n -k2,2n "$IN"'
COLLECT = "datamash -g 1 collapse 2"
TSV = "delimiter '\\t', header false, quote ''"


def table(columns: str) -> str:
    return f"read_csv('$IN', delim = '\\t', header = false, quote = '', columns = {{{columns}}})"


WORDS = table("a: 'varchar', b: 'int'")
YEARS = table("a: 'smallint', b: 'varchar', c: 'int'")  # The month stays text, or 03 would come out as 3.


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    data: Data
    options: str
    answer: str
    query: str
    format: str = TSV
    has_ties: bool = False
    right: Data | None = None
    tidy_for_duckdb: str = "cat"


def collected(source: str) -> str:
    return f"select a, array_to_string(list_sort(list(b)), ',') from {source} group by a order by a"


def below_header(sort: str) -> str:
    return f'head -n 1 "$IN"; tail -n +2 "$IN" | {sort}'


WORKLOADS = [
    Workload("pairs", "Text key, signed integer", PAIRS, "", BY_WORD, f"from {WORDS} order by 1, 2"),
    Workload("months", "Year, month, value", MONTHS, "", BY_NUMBER, f"from {YEARS} order by 1, 2", has_ties=True),
    Workload("months-collected", "Year, months collected", MONTHS, "--collect 2", f"{BY_NUMBER} | {COLLECT}",
             collected(YEARS)),
    Workload("hot", "90% under one key", HOT, "", BY_WORD, f"from {WORDS} order by 1, 2"),
    Workload("hot-collected", "90% under one key, collected", HOT, "--collect 2", f"{BY_WORD} | {COLLECT}",
             collected(WORDS)),
    Workload("events", "CSV events, ISO times", Data("events", 24_000_000, suffix=".csv"),
             "--group-by customer --order-by time", below_header(f"{SORT} -t, -k1,1n -k2,2"),
             "from read_csv('$IN', types = {time: 'varchar', amount: 'decimal(9, 2)'}) order by 1, 2", "header", True),
    Workload("prefix", "Long shared prefix, decimals", Data("prefix", 17_000_000), "", BY_WORD,
             f"""from {table("a: 'varchar', b: 'decimal(9, 2)'")} order by 1, 2"""),
    Workload("quoted", "CSV, every field quoted", Data("quoted", 24_000_000, suffix=".csv"),
             "--group-by name --order-by score", below_header(f"{SORT} -t'\"' -k2,2 -k4,4n"),
             "from read_csv('$IN') order by 1, 2", "header, force_quote *", True),
    Workload("sorted", "Already sorted", replace(PAIRS, filter=BY_WORD), "", 'cat "$IN"',
             f"from {WORDS} order by 1, 2"),
    Workload("reversed", "Sorted in reverse", replace(PAIRS, filter=f"{BY_WORD} | tac"), "", 'tac "$IN"',
             f"from {WORDS} order by 1, 2"),
    Workload("head", "--head 3", PAIRS, "--head 3",
             f"""{BY_WORD} | awk -F'\\t' '{{ n = $1 "" == key ? n + 1 : 1; key = $1 "" }} n <= 3'""",
             f"select a, unnest(min(b, 3)) from {WORDS} group by a order by 1, 2"),
    Workload("gzip", "gzip input", replace(PAIRS, filter='gzip -1 <"$IN"', suffix=".gz"), "",
             f'gzip -dc "$IN" | {SORT} {TAB} -k1,1 -k2,2n', f"from {WORDS} order by 1, 2"),
    Workload("pipe", "Standard input to output", PAIRS, "", BY_WORD, f"from {WORDS} order by 1, 2"),
]


CLICKS = Data("clicks", 16_000_000, suffix=".csv")
BY_TIME = f'tail -n +2 "$IN" | {SORT} -t, -k1,1 -k2,2'
CENTS = 'function cents(text) { sub(/\\./, "", text); return text + 0 }'
MONEY = 'function money(c) { return sprintf("%.0f.%02d", int(c / 100), c % 100) }'


def awk(header: str, source: str, program: str) -> str:
    return f"echo {header}; {source} | awk -F, -v OFS=, '{program}'"


COMPUTATIONS = [
    Workload("sessions", "Sessions: row number, gap and session", CLICKS,
             "--group-by user --order-by time --add 'step=row_number()' --add 'gap=diff(time)' "
             "--add 'visit=session(30m)'",
             awk("user,time,page,amount,step,gap,visit", BY_TIME, """
                 BEGIN { split("0 31 60 91 121 152 182 213 244 274 305 335", daysBefore, " ") }
                 { split($2, t, /[-T:Z]/); now = (((daysBefore[t[2] + 0] + t[3]) * 24 + t[4]) * 60 + t[5]) * 60 + t[6]
                   if ($1 "" != user) { user = $1 ""; step = 0; visit = 1; gap = "" }
                   else { gap = now - before; visit += (gap > 1800) }
                   before = now; print $0, ++step, gap, visit }"""),
             """select user, strftime(time, '%Y-%m-%dT%H:%M:%SZ') as time, page, amount, step, gap,
                  sum((gap is null or gap > 1800)::int)
                    over (partition by user order by step rows unbounded preceding) visit
                from (select *, row_number() over w step, epoch(time - lag(time) over w)::bigint gap
                      from read_csv('$IN', types = {time: 'timestamp', amount: 'decimal(9, 2)'})
                      window w as (partition by user order by time))
                order by user, step""", "header"),
    # A window over each user takes minutes here, so the balance is a difference of one running sum.
    Workload("running-sum", "Running sum, 90% under one key", replace(CLICKS, shape="hot-clicks"),
             "--group-by user --order-by time --add 'balance=running_sum(amount)'",
             awk("user,time,page,amount,balance", BY_TIME,
                 f"""{CENTS} {MONEY}
                 {{ sum = ($1 "" == user ? sum : 0) + cents($4); user = $1 ""; print $0, money(sum) }}"""),
             """with t as materialized (from read_csv('$IN', types = {time: 'varchar', amount: 'decimal(9, 2)'})),
                  o as (select user, sum(sum(amount)) over (order by user) - sum(amount) base from t group by user)
                select user, time, page, amount, sum(amount) over (rows unbounded preceding) - base balance
                from (from t join o using (user) order by user, time)""", "header"),
    Workload("as-of", "As-of join, 8M trades with 16M quotes", Data("trades", 8_000_000, suffix=".csv"),
             "--group-by symbol --order-by time",
             awk("symbol,time,price,size,bid,ask",
                 f"""(tail -n +2 "$RIGHT" | sed 's/$/,quote/'; tail -n +2 "$IN") | {SORT} -t, -k1,1 -k2,2""", """
                 $1 != symbol { symbol = $1; quote = "," }
                 $5 == "quote" { quote = $3 "," $4; next }
                 { print $0, quote }"""),
             """select t.*, bid, ask from read_csv('$IN', types = {price: 'decimal(9, 2)'}) t
                asof left join read_csv('$RIGHT', types = {bid: 'decimal(9, 2)', ask: 'decimal(9, 2)'})
                using (symbol, time) order by 1, 2""", "header", right=Data("quotes", 16_000_000, suffix=".csv")),
    Workload("summary", "Count, sum and median by group", CLICKS,
             "--group-by user --summarize 'n=count()' --summarize 'total=sum(amount)' "
             "--summarize 'mid=median(amount)'",
             awk("user,n,total,mid", f'(tail -n +2 "$IN" | {SORT} -t, -k1,1 -k4,4n; echo)', f"""{CENTS} {MONEY}
                 n && $1 "" != user {{
                   mid = sprintf("%.3f", (values[int((n + 1) / 2)] + values[int(n / 2) + 1]) / 200)
                   sub(/\\.?0+$/, "", mid); print user, n, money(sum), mid; n = sum = 0 }}
                 {{ user = $1 ""; sum += values[++n] = cents($4) }}"""),
             """select user, count(*) n, sum(amount) total, median(amount::decimal(10, 3)) mid
                from read_csv('$IN', types = {amount: 'decimal(9, 2)'}) group by 1 order by 1""", "header",
             tidy_for_duckdb=r"sed -E '1!s/\.?0+$//'"),
]


def secsort(options: str = "", name: str = "secsort", command: str = 'sort "$IN"', **more) -> Entrant:
    return Entrant(name, f'"$SECSORT" {command} -o "$OUT" --quiet {options}', **more)


def against_duckdb(section: str, work: Workload, options: str, settings: str) -> Contest:
    ours = secsort(f"{work.options} {options}", command='join "$IN" "$RIGHT"' if work.right else 'sort "$IN"')
    sql = f"set temp_directory = 'out.tmp'; {settings} copy ({work.query}) to '$OUT' (format csv, {work.format})"
    wrap = "{}"
    if work.name == "pipe":
        ours = Entrant("secsort", f'cat "$IN" | "$SECSORT" sort --quiet {options} | cat >"$OUT"')
        sql, wrap = sql.replace("$IN", "/dev/stdin").replace("$OUT", "/dev/stdout"), 'cat "$IN" | {} | cat >"$OUT"'
    builds = {"DuckDB CLI": '"$DUCKDB" -c', "DuckDB JDBC": 'java -cp "$DUCK_CLASSES" dev.secsort.benchmark.DuckJdbc'}
    peers = [Entrant(name, wrap.format(f'{start} "{sql}"'), work.has_ties, work.tidy_for_duckdb)
             for name, start in builds.items()]
    return Contest(f"{section}/{work.name}", work.title, work.data, work.answer, [ours, *peers],
                   header_lines=int(work.data.suffix == ".csv"), right=work.right)


def against_engines(bench: Bench) -> list[Contest]:
    def peer(main: str) -> str:
        return bench.java(f"dev.secsort.benchmark.{main}")

    spark_sql = Entrant("Spark SQL", f"""bash "$SPARK_HOME/bin/spark-sql" --master 'local[*]' --driver-memory 4g \\
        --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 --conf spark.sql.catalogImplementation=in-memory \\
        --conf spark.shuffle.compress=false -e "create temporary view t (a string, b int) using csv
        options (path '$IN', sep '\\t'); insert overwrite directory '$OUT' using csv options (sep '\\t')
        select * from t order by a, b" >&2""")
    ten = Data("pairs", 10_000_000)
    on_spark = '"$IN" "$OUT" --runner=SparkRunner "--sparkMaster=local[2]" --enableSparkMetricSinks=false'
    return [
        Contest("engines/spark", "`--runner spark`, 50M rows", PAIRS, BY_WORD,
                [secsort("--runner spark"), spark_sql]),
        Contest("engines/gnu", "Command line, 50M rows collected", PAIRS, f"{BY_WORD} | {COLLECT}",
                [secsort("--collect 2"), Entrant("GNU sort, datamash", f'{BY_WORD} | {COLLECT} >"$OUT"', once=True)]),
        Contest("engines/sort-by-key", "Command line, 10M rows", ten, BY_WORD,
                [secsort(), Entrant("Spark sortByKey", peer('SparkSortByKey "$IN" "$OUT"'), once=True)]),
        Contest("engines/hadoop", "Command line, 10M rows", ten, BY_WORD,
                [secsort(), Entrant("Hadoop MapReduce", peer('HadoopSort "$IN" "$OUT"'), once=True)]),
        *[Contest(f"engines/textbook-{rows}", f"Command line, {label} rows", Data("months", rows),
                  f"{BY_NUMBER} | {COLLECT}",
                  [secsort("--collect 2"),
                   Entrant("Textbook pipeline, DirectRunner",
                           'java -cp "$DIRECT_CLASSES" dev.secsort.benchmark.BeamSort textbook "$IN" "$OUT"',
                           tidy=r"sort | sed -E 's/\b([0-9])\b/0\1/g'", once=rows > 7)])
          for rows, label in ((7, "7"), (1_000_000, "1M"))],
        *[Contest(f"engines/library-{shape}", f"Library on Spark, 10M elements, {label}", Data(shape, 10_000_000),
                  f"{BY_WORD} | {COLLECT}",
                  [Entrant("secsort", peer(f"BeamSort library {on_spark}"), tidy="sort"),
                   Entrant("GroupByKey + SortValues", peer(f"BeamSort textbook {on_spark}"), tidy="sort")])
          for shape, label in (("visits", "1M groups"), ("shops", "10 groups"))],
    ]


def against_itself() -> list[Contest]:
    return [Contest("scale/10gb", "10 GB", replace(PAIRS, rows=500_000_000), f"{BY_WORD} -c",
                    [secsort(), secsort(name="secsort on 1 GB", data=PAIRS)], answer_only_checks=True)]


def all_contests(bench: Bench) -> list[Contest]:
    return [*(against_duckdb("duckdb", work, "", "") for work in WORKLOADS),
            *(against_duckdb("computing", work, "", "") for work in COMPUTATIONS),
            *(against_duckdb("small-memory", work, "--memory 128m", "set memory_limit = '256MB';")
              for work in WORKLOADS),
            *against_engines(bench), *against_itself()]
