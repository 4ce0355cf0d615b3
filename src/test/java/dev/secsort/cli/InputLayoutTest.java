package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules of docs/input.md on small files. Each refusal's remedy is applied too. */
class InputLayoutTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  /** The input is files a, b and so on, with a form feed between them. */
  private static Arguments reads(String input, String options, String output) {
    return Arguments.of(input, options, output);
  }

  private static Arguments refuses(
      String input, String options, String cause, String remedy, String output) {
    return Arguments.of(input, options, cause, remedy, output);
  }

  static Stream<Arguments> aboveTheHeader() {
    String vcf = "##format=4\n##INFO=<ID=DP,POS,\"open>\n#CHROM\tPOS\n";
    return Stream.of(
        reads(vcf + "b\t2\na\t1\n", "", vcf + "a\t1\nb\t2\n"),
        reads(vcf + "b\t2\na\t1\n", "--header", vcf + "a\t1\nb\t2\n"),
        reads(vcf + "b\t2\n\f" + vcf + "a\t1\n", "", vcf + "a\t1\nb\t2\n"),
        reads(vcf + "b\t2\n" + vcf + "a\t1\n", "--order-by POS --comment #", vcf + "a\t1\nb\t2\n"),
        reads(vcf + "b\t2\na\t1\n", "--order-by POS --collect 1", "#CHROM\na,b\n"),
        reads(vcf, "", vcf),
        reads("# colours\n#f00,3\n#0f0,2\n", "", "# colours\n#0f0,2\n#f00,3\n"),
        reads("#k,n\nz,n\na,b\n", "--order-by n", "#k,n\na,b\nz,n\n"),
        reads("name\nzoe\nal\nDoe, J\n", "--header", "name\nDoe, J\nal\nzoe\n"),
        reads("#zoo\n#art\n", "", "#art\n#zoo\n"),
        reads("# k,n\nk,n\na,2\nb,1\n", "--order-by n", "# k,n\nk,n\nb,1\na,2\n"),
        reads("a, b, c\n".repeat(900) + "k;n\na;2\nb;1\n", "--order-by n", "k;n\nb;1\na;2\n"),
        reads("note\n".repeat(900) + "k,n\nb,2\na,1\n", "--header", "k,n\na,1\nb,2\n"),
        reads("Sales, by shop\nk\tn\nb\t2\na\t1\n", "--header", "k\tn\na\t1\nb\t2\n"),
        reads("\"Odd title\nk,n\na,2\nb,1\n", "--order-by n", "k,n\nb,1\na,2\n"),
        reads("Sales,,\nBy:,Al,\nk,n,x\na,2,p\nb,1,q\n", "--order-by n", "k,n,x\nb,1,q\na,2,p\n"),
        reads("Sales,,\nk,n,x\nb,2,p\na,1,q\n", "--header", "k,n,x\na,1,q\nb,2,p\n"),
        reads(",n\nb,2\na,1\n", "--header", ",n\na,1\nb,2\n"),
        reads("Title\n\"a\nb\",n\nx,2\ny,1\n", "--order-by n", "\"a\nb\",n\ny,1\nx,2\n"),
        reads("sep=;\nb;1,5\na;2,5\n", "", "a;2,5\nb;1,5\n"),
        reads("x\nb\t1\n\fy\na\t1\n", "--skip 1", "a\t1\nb\t1\n"));
  }

  static Stream<Arguments> headersAndWidths() {
    return Stream.of(
        reads(
            "k,n\nb,2\n\uFEFF\"k\",\"n\"\r\n\uFEFF\"a\",1\n",
            "--order-by n",
            "k,n\n\"a\",1\nb,2\n"),
        reads(
            "k,n\na,2\n\fn,k\n1,\"b,\"\nn,k\n",
            "--order-by n --add r=rank()",
            "k,n,r\n\"b,\",1,1\na,2,2\n"),
        reads("k,n\na,2\n\fn,k,\n1,b,note\n", "--order-by n", "k,n\nb,1,note\na,2\n"),
        reads("k,n,\na,2,\n\fk,n\nb,1\n", "--order-by n", "k,n,\nb,1\na,2,\n"),
        reads("k\na\n\fn,k\n1,b\n", "--order-by n --union --delimiter ,", "k,n\nb,1\na,\n"),
        reads(
            "k,v\na,x\n\fn,k\n1,b\n",
            "--group-by k --union --summarize s=sum(n)",
            "k,s\na,\nb,1\n"),
        reads("k,n\na,2,\"\"\nb,1, \n", "--order-by n --add r=rank()", "k,n,r\nb,1,1\na,2,2\n"),
        reads(
            "k,n\na,2,x\nb,1\n", "--order-by n --ragged --add r=rank()", "k,n,r\nb,1,1\na,2,2,x\n"),
        reads(
            "x\ty\ng\t1\t4\nh\t2\t3\n",
            "--order-by y --row-names --columns 1,y",
            "\ty\nh\t3\ng\t4\n"),
        reads("k,n\rb,2\ra,\"1\n\"\r", "--order-by k", "k,n\na,\"1\n\"\nb,2\n"),
        reads("k,n\r\r\nb,2\r\r\na,1\r\r\n", "--order-by n", "k,n\na,1\nb,2\n"),
        reads("b\tx\ry\na\tz\n", "", "a\tz\nb\tx\ry\n"),
        reads("b\t\"x\ny\"\na\tz\n", "--group-by 1", "a\tz\nb\t\"x\ny\"\n"));
  }

  static Stream<Arguments> dialects() {
    return Stream.of(
        reads(
            "b\u00011\na\u00012\n",
            "--delimiter \\001 --template {1}\\t{2}\\\\n",
            "a\t2\\n\nb\t1\\n\n"),
        reads(
            "n, k\n1, z\n2, \"a, b\"\n3, \"z\"\n",
            "--group-by k --collect n",
            "k,n\n\"a, b\",\"2\"\nz,\"1,3\"\n"),
        reads("k\t2\nk\t1\n", "--collect 2 --separator \\t", "k\t1\t2\n"),
        reads("b:::1\na::2\n", "--delimiter :: --no-header --group-by 1 --columns 2", "2\n:1\n"),
        reads(" \"b\",1\n \"a\",2\n", "--no-header", " \"a\",2\n \"b\",1\n"),
        reads(
            "k,v\n'a,''',x\n'a,''',it's\n",
            "--group-by k --quote ' --collect v",
            "k,v\n'a,''','x,it''s'\n"),
        reads(
            "k,v\na,\"x\\\"\"\n",
            "--group-by k --escape \\ --add f=first(v)",
            "k,v,f\na,\"x\\\"\",\"x\\\"\"\n"),
        reads(
            "b\\\tc\t\\N\na\\\nz\t1\n",
            "--escape \\ --group-by 1 --output-delimiter ,",
            "\"a\nz\",1\nb\tc,\\N\n"),
        reads(
            "\"k\",n\n\"a;b\",2\n\"c,d\",1\n",
            "--order-by n --output-delimiter ;",
            "k;n\nc,d;1\n\"a;b\";2\n"),
        reads(
            "k,n\na,2\na,1\n",
            "--group-by k --order-by n --collect n --output-delimiter tab",
            "k\tn\na\t1,2\n"),
        reads(
            "é 10\n\t  9\n",
            "--fields k=1,n=2-4 --order-by n --add r=rank()",
            "\t  9\t1\né 10\t2\n"),
        reads("b10\na 9\n", "--fields k=1,n=2-3 --output-delimiter ,", "a,9\nb,10\n"),
        reads("a10\na 9\n", "--fields k=1,n=2-3 --group-by k --summarize s=sum(n)", "a\t19\n"));
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        refuses(
            "z,0\nk,n\na,2\nb,1\n",
            "--order-by n",
            "a:1: this line is above",
            "--skip 1",
            "k,n\nb,1\na,2\n"),
        refuses(
            "Title\nk,2020\nb,2\na,1\n",
            "--order-by k",
            "reads as data",
            "--skip 1",
            "k,2020\na,1\nb,2\n"),
        refuses(
            "Title,\nk,v\nb,x\na,y\n",
            "--header",
            "either this line",
            "--skip 1",
            "k,v\na,y\nb,x\n"),
        refuses(
            "n,1\nk,n,v\nb,2,x\n",
            "--order-by n",
            "a:1: the header has 2",
            "--skip 1",
            "k,n,v\nb,2,x\n"),
        refuses("n\n9,5\n1,5\n", "--order-by n", "one column", "--delimiter tab", "n\n1,5\n9,5\n"),
        refuses(
            "k,n\nb,1\na,2,3\n",
            "--order-by k",
            "a:3: the row has 3",
            "--ragged",
            "k,n\na,2,3\nb,1\n"),
        refuses(
            "k,n\nb,1\na\\,z,2\n", "--order-by k", "a:3:", "--escape '\\'", "k,n\na\\,z,2\nb,1\n"),
        refuses("n\ng\t2\nh\t1\n", "--order-by n", "one more", "--row-names", "n\nh\t1\ng\t2\n"),
        refuses(
            "k,n\na,2\n\fk,n,w\nb,1,x\n",
            "--order-by n",
            "b:1:",
            "--union",
            "k,n,w\nb,1,x\na,2,\n"),
        refuses("fig\nname\nb\na\n", "--order-by name", "a:1:", "--skip 1", "name\na\nb\n"),
        refuses(
            "k\nz\nb, x\na, y\n",
            "--header",
            "one column",
            "--delimiter tab",
            "k\na, y\nb, x\nz\n"),
        refuses(
            "Sales,\nk,n\nb,2\na,1\n",
            "--header",
            "either this line",
            "--skip 1",
            "k,n\na,1\nb,2\n"),
        refuses("b\t1\n###\na\t1\n", "", "a:2:", "--comment '#'", "a\t1\nb\t1\n"),
        refuses("2::a|b\n1::c|d\n", "", "every line", "--delimiter ::", "1::c|d\n2::a|b\n"),
        refuses("b1\na\n", "--fields k=1,n=2", "a:2: the line has 1", "--ragged", "a\nb1\n"),
        refuses(
            "k\tv\n" + "c\tx\n".repeat(6000) + "a\t\"x\ny\"\n",
            "--order-by k --head 1",
            "a:6003: this short line",
            "--quotes",
            "k\tv\na\t\"x\ny\"\n"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource({"aboveTheHeader", "headersAndWidths", "dialects"})
  void givesTheOutput(String input, String options, String output) throws IOException {
    assertThat(sort(input, options, "out")).as(said.toString(UTF_8)).isEqualTo(Cli.DONE);
    assertThat(folder.resolve("out")).content(UTF_8).isEqualTo(output);
  }

  @ParameterizedTest(name = "{index}: {3}")
  @MethodSource("refusals")
  void namesARemedyThatWorks(
      String input, String options, String cause, String remedy, String output) throws IOException {
    assertThat(sort(input, options, "out")).isNotEqualTo(Cli.DONE);
    assertThat(said.toString(UTF_8)).contains(cause, remedy);

    givesTheOutput(input, options + " " + remedy.replace("'", ""), output);
  }

  @Test
  void aNameOfDigitsIsToBeQuoted() throws IOException {
    String input = "k,2020\na,2\nb,1\n";
    assertThat(sort(input, "--order-by 2020", "out")).isEqualTo(Cli.WRONG_USAGE);
    assertThat(said.toString(UTF_8)).contains("'\"2020\"'");

    givesTheOutput(input, "--order-by \"2020\"", "k,2020\nb,1\na,2\n");
  }

  @Test
  void aFileSortedOntoItselfKeepsItsTopAndPassesCheck() throws IOException {
    String top = "\uFEFFz;0\nsep=;\n# note\nTitle\n\nk;n\n";
    assertThat(sort(top + "a;2\nb;1\n", "--order-by n --skip 1", "a")).isEqualTo(Cli.DONE);

    assertThat(folder.resolve("a")).content(UTF_8).isEqualTo(top + "b;1\na;2\n");
    assertThat(execute(List.of("check", folder + "/a", "--order-by", "n", "--skip", "1")))
        .isEqualTo(Cli.DONE);
  }

  @Test
  void bothSidesOfAJoinAreReadByTheRules() throws IOException {
    Path right =
        Files.writeString(folder.resolve("right"), "Names\nv;k\n'x;y';a;more\n% gone\nv;k\n");
    Path left = Files.writeString(folder.resolve("left"), "% top\nk,n\nb,1\n% gone\n'a',2\n");
    String options = " --group-by k --quote ' --comment % --ragged -o " + folder + "/out";

    int status = execute(List.of(("join " + left + " " + right + options).split(" ")));

    assertThat(status).as(said.toString(UTF_8)).isEqualTo(Cli.DONE);
    assertThat(folder.resolve("out")).content(UTF_8).isEqualTo("% top\nk,n,v\n'a',2,x;y\nb,1,\n");
  }

  private int sort(String input, String options, String output) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("sort", "-o", folder + "/" + output));
    char name = 'a';
    for (String text : input.split("\f", -1)) {
      arguments.add(Files.writeString(folder.resolve(String.valueOf(name++)), text).toString());
    }
    Stream.of(options.split(" ", -1)).filter(word -> !word.isEmpty()).forEach(arguments::add);
    return execute(arguments);
  }

  private int execute(List<String> arguments) {
    PrintStream stream = new PrintStream(said, true, UTF_8);
    return new Cli(stream, stream).execute(arguments.toArray(new String[0]));
  }
}
