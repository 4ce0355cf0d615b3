package dev.secsort.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs its argument in DuckDB's JDBC build. */
public final class DuckJdbc {
  private DuckJdbc() {}

  public static void main(String[] args) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(args[0]);
    }
  }
}
