package dev.secsort.internal.request;

import java.util.List;
import java.util.Locale;

/**
 * The functions of {@code --add} and {@code --summarize}: how each is written, and what it reads.
 */
enum GroupFunction {
  ROW_NUMBER(Scope.ADD, Reads.NOTHING, ""),
  RANK(Scope.ADD, Reads.NOTHING, ""),
  DENSE_RANK(Scope.ADD, Reads.NOTHING, ""),
  LAG(Scope.ADD, Reads.TEXT, "c", "c,n"),
  LEAD(Scope.ADD, Reads.TEXT, "c", "c,n"),
  FILL(Scope.ADD, Reads.TEXT_AND_KEY, "c"),
  DIFF(Scope.ADD, Reads.NUMBER_OR_TIME, "c"),
  RUNNING_SUM(Scope.ADD, Reads.NUMBER_AND_DECIMALS, "c"),
  RUNNING_MIN(Scope.ADD, Reads.TEXT_AND_KEY, "c"),
  RUNNING_MAX(Scope.ADD, Reads.TEXT_AND_KEY, "c"),
  MOVING_MEAN(Scope.ADD, Reads.NUMBER, "c,n"),
  SESSION(Scope.ADD, Reads.STEPS_OF_ORDER_KEY, "gap"),
  STREAK(Scope.ADD, Reads.TEXT_OR_STATED_KEY, "c"),
  COUNT(Scope.BOTH, Reads.KEY, "", "c"),
  SUM(Scope.BOTH, Reads.NUMBER_AND_DECIMALS, "c"),
  MEAN(Scope.BOTH, Reads.NUMBER, "c"),
  MIN(Scope.BOTH, Reads.TEXT_AND_KEY, "c"),
  MAX(Scope.BOTH, Reads.TEXT_AND_KEY, "c"),
  FIRST(Scope.BOTH, Reads.TEXT, "c"),
  LAST(Scope.BOTH, Reads.TEXT, "c"),
  MEDIAN(Scope.BOTH, Reads.NUMBERS_IN_ORDER, "c"),
  PERCENTILE(Scope.BOTH, Reads.NUMBERS_IN_ORDER, "c,p"),
  COUNT_DISTINCT(Scope.BOTH, Reads.KEYS_IN_ORDER, "c"),
  LIST(Scope.SUMMARIZE, Reads.TEXT, "c");

  /** The options that take a function. One for both is of the whole group. */
  enum Scope {
    ADD,
    SUMMARIZE,
    BOTH;

    String flag() {
      return "--" + name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a function needs of each row. A key is the column's value, encoded by its type. */
  enum Reads {
    NOTHING,
    TEXT,
    KEY,
    TEXT_AND_KEY,
    TEXT_OR_STATED_KEY,
    NUMBER,
    NUMBER_AND_DECIMALS,
    NUMBER_OR_TIME,
    STEPS_OF_ORDER_KEY,
    NUMBERS_IN_ORDER,
    KEYS_IN_ORDER;

    /** Whether the column must be the first order key. */
    boolean needsOrder() {
      return this == NUMBERS_IN_ORDER || this == KEYS_IN_ORDER;
    }

    boolean needsNumbers() {
      return this == NUMBER || this == NUMBER_AND_DECIMALS || this == NUMBERS_IN_ORDER;
    }
  }

  final Scope scope;
  final Reads reads;

  /** Each way to call it, as its parameters' names. */
  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  final List<String> signatures;

  GroupFunction(Scope scope, Reads reads, String... signatures) {
    this.scope = scope;
    this.reads = reads;
    this.signatures = List.of(signatures);
  }

  boolean suits(Scope option) {
    return scope == Scope.BOTH || scope == option;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
