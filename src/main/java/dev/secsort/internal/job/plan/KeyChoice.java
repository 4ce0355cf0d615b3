package dev.secsort.internal.job.plan;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.delimited.KeyColumn;
import dev.secsort.internal.format.delimited.KeySpec;
import dev.secsort.internal.format.delimited.RowFinder;
import dev.secsort.internal.format.delimited.RowFormat;
import dev.secsort.internal.format.delimited.Table;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.internal.order.ValueSurvey;
import dev.secsort.job.JobListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Chooses each key's type and spelling from a sample. The run then checks the choice against every
 * value, so a value that does not fit is reported there, with its true line.
 */
final class KeyChoice {
  /** An input up to this size is looked at whole. */
  private static final long WHOLE_BYTES = 1 << 20;

  private static final long HEAD_BYTES = 64 << 10;
  private static final int PROBES = 64;
  private static final long PROBE_BYTES = 4 << 10;

  private final Request request;
  private final List<InputFile> files;
  private final List<KeySpec> specs;
  private final int groupKeys;
  private final int[] indexes;
  private final int fieldsNeeded;
  private final boolean quotes;
  private final Spellings spellings;
  private final Sampler sampler;

  KeyChoice(
      Request request,
      List<InputFile> files,
      Table table,
      List<KeySpec> specs,
      int groupKeys,
      RowFormat format) {
    this.request = request;
    this.files = files;
    this.specs = specs;
    this.groupKeys = groupKeys;
    indexes = specs.stream().mapToInt(spec -> table.indexOf(spec.column())).toArray();
    quotes = table.dialect().quotes();
    spellings = request.spellings(table.dialect());
    fieldsNeeded = Math.max(format.fieldsNeeded(), Arrays.stream(indexes).max().orElse(0) + 1);
    sampler = new Sampler(files, table.dialect(), fieldsNeeded);
  }

  List<KeyColumn> choose(JobListener listener) {
    boolean whole = sampler.fitsIn(WHOLE_BYTES);
    List<Tally> head = tally(sampler.head(whole ? WHOLE_BYTES : HEAD_BYTES), RowFinder.EXACT);
    List<TypeInference> ofHead = inferences(head);
    List<TypeInference> inferences = whole ? ofHead : inferWithProbes(head, Sampler.QUICK_REACH);
    if (quotes && !inferences.equals(ofHead)) {
      // A quick probe may have landed inside a long quoted field, on lines that only look like
      // rows.
      inferences = inferWithProbes(head, RowFinder.EXACT);
    }
    List<KeyColumn> keys = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      KeyColumn key = columnOf(i, inferences.get(i).reading());
      Tally.Example open = inferences.get(i).openValue(head.get(i));
      if (open != null) {
        throw files.get(open.file()).faultAt(open.line(), key.ambiguity(open));
      }
      keys.add(key);
    }
    report(keys, listener);
    return keys;
  }

  private List<TypeInference> inferWithProbes(List<Tally> head, int reach) {
    List<Tally> tallies = tally(sampler.spread(PROBES, PROBE_BYTES), reach);
    for (int i = 0; i < tallies.size(); i++) {
      tallies.get(i).addAll(head.get(i), example -> example);
    }
    return inferences(tallies);
  }

  private List<Tally> tally(List<Sampler.Probe> probes, int reach) {
    List<Tally> tallies = specs.stream().map(spec -> new Tally()).toList();
    ValueSurvey survey = new ValueSurvey(spellings);
    sampler.read(
        probes,
        reach,
        (file, rows) -> {
          rows.padTo(fieldsNeeded);
          for (int i = 0; i < indexes.length; i++) {
            Slices values = rows.values(indexes[i]);
            for (int row = 0; row < rows.count(); row++) {
              if (rows.isData(row, fieldsNeeded)) {
                int fit = survey.fit(values.bytes(), values.from(row), values.to(row));
                tallies.get(i).add(fit, values, row, file, rows.line(row));
              }
            }
          }
        });
    return tallies;
  }

  private List<TypeInference> inferences(List<Tally> tallies) {
    return IntStream.range(0, specs.size())
        .mapToObj(i -> TypeInference.of(tallies.get(i), specs.get(i).type(), spellings))
        .toList();
  }

  private KeyColumn columnOf(int key, ValueFormat reading) {
    KeySpec spec = specs.get(key);
    boolean inferred = spec.type() == null;
    boolean isGroup = key < groupKeys;
    // The last rows of a group should be real values, not its nulls.
    boolean fromEnd = request.limit() != null && request.limit().fromEnd();
    boolean nullsFirst = Objects.requireNonNullElse(spec.nullsFirst(), fromEnd && !isGroup);
    KeyRule rule =
        new KeyRule(reading, inferred, spec.descending(), nullsFirst, inferred && isGroup);
    return new KeyColumn(spec, indexes[key], rule);
  }

  /** Tells the user of every choice that was not theirs. */
  private void report(List<KeyColumn> keys, JobListener listener) {
    List<String> choices = new ArrayList<>();
    for (KeyColumn key : keys) {
      ValueFormat reading = key.rule().reading();
      KeyType stated = key.statedType();
      if (stated == null
          || (reading != ValueFormat.PATTERN && !reading.toString().equals(stated.toString()))) {
        choices.add(key.name() + " as " + reading);
      }
    }
    if (!choices.isEmpty()) {
      listener.note("reading " + String.join(", ", choices));
    }
    List<ValueFormat> readings = keys.stream().map(key -> key.rule().reading()).toList();
    if (spellings.timeFormat() != null && !readings.contains(ValueFormat.PATTERN)) {
      listener.note("--time-format is not used, since no key's values follow it");
    }
    if (spellings.decimalMark() != null
        && readings.stream().noneMatch(reading -> reading.type() == KeyType.NUMBER)) {
      listener.note("--decimal-mark is not used, since no key's values are numbers with that mark");
    }
  }
}
