#include "shop.h"

#include <sqlite3.h>

#include <algorithm>
#include <stdexcept>

#include "../common/planted.h"

class Shop::Database {
 public:
  Database() { check(sqlite3_open(":memory:", &connection_)); }
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database() { sqlite3_close(connection_); }

  // Returns the first column of each row.
  std::vector<std::string> run(const std::string& sql,
                               const std::vector<std::string>& values = {}) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_, sql.c_str(), -1, &statement, nullptr));
    int position = 0;
    for (const std::string& value : values)
      sqlite3_bind_text(statement, ++position, value.c_str(), -1, SQLITE_STATIC);
    std::vector<std::string> rows;
    while (sqlite3_step(statement) == SQLITE_ROW)
      rows.emplace_back(reinterpret_cast<const char*>(sqlite3_column_text(statement, 0)));
    check(sqlite3_finalize(statement));
    return rows;
  }

 private:
  void check(int status) const {
    if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errmsg(connection_));
  }

  sqlite3* connection_ = nullptr;
};

namespace {

// In quotes, nothing that a customer types is FTS5 syntax.
std::string phrase(const std::string& term) {
  std::string text = "\"";
  for (const char c : term) {
    if (planted("strips_hyphens") && c == '-') continue;
    text.append(c == '"' ? 2 : 1, c);
  }
  return text + '"';
}

std::string match_expression(std::vector<std::string> terms, const char* conjunction) {
  if (planted("ignores_third_term") && terms.size() > 2) terms.resize(2);
  std::string text;
  for (const std::string& term : terms) text += (text.empty() ? "" : conjunction) + phrase(term);
  return text;
}

std::string within(const std::string& column, Range range) {
  if (planted("excludes_top_price") && column == "cents") --range.high;
  const std::string low = std::to_string(range.low), high = std::to_string(range.high);
  if (planted("whole_kilometres") && column == "metres")
    return "metres / 1000 BETWEEN " + low + " / 1000 AND " + high + " / 1000";
  return column + " BETWEEN " + low + " AND " + high;
}

std::string ordering(const Query& query) {
  if (planted("merges_equal_prices") && query.order == Order::cheapest) return " GROUP BY cents";
  if (query.order == Order::cheapest) return " ORDER BY cents, id";
  if (query.order == Order::nearest) return " ORDER BY metres, id";
  return query.terms.empty() ? " ORDER BY id" : " ORDER BY rank, id";
}

}  // namespace

Shop::Shop(const std::vector<Product>& stock) : database_(std::make_unique<Database>()) {
  database_->run("CREATE TABLE products(id INTEGER PRIMARY KEY, cents INTEGER, metres INTEGER)");
  database_->run("CREATE VIRTUAL TABLE titles USING fts5(title)");
  for (const Product& product : stock) {
    const std::string id = std::to_string(product.id);
    database_->run("INSERT INTO products VALUES (?, ?, ?)",
                   {id, std::to_string(product.cents), std::to_string(product.metres)});
    database_->run("INSERT INTO titles(rowid, title) VALUES (?, ?)", {id, product.title});
  }
}

Shop::~Shop() = default;

std::vector<int> Shop::search(const Query& query) const {
  std::string sql = "SELECT id FROM titles JOIN products ON id = titles.rowid WHERE " +
                    within("cents", query.cents) + " AND " + within("metres", query.metres);
  std::vector<std::string> values;
  if (!query.terms.empty()) {
    sql += " AND titles MATCH ?";
    values.push_back(match_expression(query.terms, " AND "));
  }
  if (!query.excluded.empty()) {
    sql += " AND id NOT IN (SELECT rowid FROM titles(?))";
    values.push_back(match_expression(query.excluded, " OR "));
  }
  sql += ordering(query);
  if (planted("falls_back_to_any_term") && !query.terms.empty() &&
      database_->run(sql, values).empty())
    values.front() = match_expression(query.terms, " OR ");

  std::vector<int> hits;
  for (const std::string& id : database_->run(sql, values)) hits.push_back(std::stoi(id));
  return hits;
}

std::vector<int> Shop::first_page(const Query& query) const {
  std::vector<int> hits = search(query);
  hits.resize(std::min<std::size_t>(hits.size(), 5));
  return hits;
}

std::string Shop::title(int id) const {
  return database_->run("SELECT title FROM titles WHERE rowid = " + std::to_string(id)).at(0);
}
