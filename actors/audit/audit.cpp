#include "actors/audit/audit.hpp"

#include "actors/audit/agreement.hpp"
#include "actors/audit/evidence_check.hpp"
#include "actors/audit/step_check.hpp"
#include "actors/rules/promotion.hpp"
#include "store/damaged_run.hpp"

#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <deque>
#include <future>
#include <thread>

namespace rgc {
namespace {

constexpr std::size_t events_in_batch = 256;
/// One thread places events, and cannot keep more than these busy.
const std::size_t thread_count = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);

/// Runs a check of one event, and turns whatever it objects to into a failure. Faults of this
/// machine pass through.
std::optional<audit_failure> failure_in(std::uint64_t seq, const std::function<void()>& check) {
  try {
    check();
    return std::nullopt;
  } catch (const damaged_run& error) {
    return audit_failure{error.event != 0 ? error.event : seq, error.damage};
  } catch (const disagreement& error) {
    return audit_failure{seq, error.what()};
  } catch (const host_fault&) {
    throw;
  } catch (const std::system_error&) {
    throw;
  } catch (const std::exception& error) {
    return audit_failure{seq, fmt::format("it makes no sense where it stands ({})", error.what())};
  }
}

/// An event whose place is right, and whose content is still to be checked.
struct placed_event {
  std::uint64_t seq = 0;
  int round = 0;
  event fact;
  evidence_check check;
};

struct missing_picture {
  int round = 0;
  audit_failure unless_pruned;
};

struct content_findings {
  std::optional<audit_failure> failure;
  /// The first of each round.
  std::vector<missing_picture> missing;
};

content_findings check_content(blob_check& blobs, const std::vector<placed_event>& batch) {
  content_findings found;
  std::map<tree_id, file_tree> trees_of_round;
  const stored_content content{blobs, [&](const tree_id& id) -> const file_tree& {
                                 const auto [place, is_new] = trees_of_round.try_emplace(id);
                                 if (is_new)
                                   place->second = decode_tree(blobs.read({id.hex}));
                                 return place->second;
                               }};
  for (const auto& each : batch) {
    if (std::holds_alternative<round_started>(each.fact))
      trees_of_round.clear();
    const auto require_blob = [&](const blob_id& id, bool is_prunable) {
      if (blobs.is_present(id))
        return;
      if (!is_prunable)
        throw disagreement("blob {} is missing", id.hex);
      if (found.missing.empty() || found.missing.back().round != each.round)
        found.missing.push_back(
            {each.round, {each.seq, fmt::format("picture {} is missing", id.hex)}});
    };
    found.failure = failure_in(each.seq, [&] {
      // In this order no blob is read twice.
      if (each.check)
        each.check(each.fact, content);
      for_each_named_blob(each.fact, content.tree, require_blob);
    });
    if (found.failure)
      break;
  }
  return found;
}

/// Events are placed in order on one thread, while others check the content of earlier batches.
class auditor {
public:
  auditor(const journal& log, std::optional<std::string> kept_hash)
      : log_(log), kept_hash_(std::move(kept_hash)), blobs_(log.blobs()) {}

  audit_report run() && {
    log_.read([&](const journal_record& record) { return take(record); });
    hand_over();
    // Damage that a batch also meets is reported there, with its event.
    const auto sweep = report_.failure
                           ? std::nullopt
                           : failure_in(0, [&] { report_.blobs = blobs_.check_the_rest(); });
    while (!checking_.empty())
      collect();
    if (const auto head = log_.head(); report_.state.events == head.events) {
      check_missing_pictures();
      if (kept_hash_ == head.hash)
        report_.pinned_event = head.events;
    }
    if (!report_.failure)
      report_.failure = sweep;
    if (!report_.failure && kept_hash_ && !report_.pinned_event)
      report_.failure = {0,
                         fmt::format("no event has the hash {}: the history was rewritten or cut "
                                     "short, or this is another run",
                                     *kept_hash_)};
    return std::move(report_);
  }

private:
  bool take(const journal_record& record) {
    auto& state = report_.state;
    if (record.seq > 1 && kept_hash_ == record.previous)
      report_.pinned_event = record.seq - 1;
    note(failure_in(record.seq, [&] {
      auto fact = decode_stored_event(record.event);
      check_step(state, fact, report_.claims);
      auto check = evidence_check_for(state, fact, report_.claims);
      fold(state, fact, record.time());
      // A person can point at the evidence of any round, however old.
      const int round = state.round && assertion_of(fact).empty() ? state.round->number : 0;
      batch_.push_back({record.seq, round, std::move(fact), std::move(check)});
    }));
    if (state.rules > rules_version)
      throw input_error("the run {} goes by version {} of the rules, and this rgc knows up to "
                        "version {}; upgrade rgc",
                        log_.folder().string(), state.rules, rules_version);
    report_.rules.insert(state.rules);
    if (batch_.size() == events_in_batch)
      hand_over();
    return !report_.failure;
  }

  void hand_over() {
    if (checking_.size() > thread_count)
      collect();
    checking_.push_back(boost::asio::post(
        threads_,
        std::packaged_task<content_findings()>{[this, batch = std::exchange(batch_, {})]() mutable {
          return check_content(blobs_, std::exchange(batch, {}));
        }}));
    batch_.reserve(events_in_batch);
  }

  void collect() {
    auto found = checking_.front().get();
    checking_.pop_front();
    note(std::move(found.failure));
    std::ranges::move(found.missing, std::back_inserter(missing_));
  }

  void check_missing_pictures() {
    for (const auto& picture : missing_)
      if (picture.round > report_.state.pruned_through_round)
        note(picture.unless_pruned);
  }

  void note(std::optional<audit_failure> failure) {
    if (failure && (!report_.failure || failure->event < report_.failure->event))
      report_.failure = std::move(failure);
  }

  const journal& log_;
  std::optional<std::string> kept_hash_;
  blob_check blobs_;
  audit_report report_;
  std::vector<placed_event> batch_;
  std::vector<missing_picture> missing_;
  std::deque<std::future<content_findings>> checking_;
  boost::asio::thread_pool threads_{thread_count};
};

} // namespace

audit_report audit(const journal& log, const std::optional<std::string>& kept_hash) {
  return auditor{log, kept_hash}.run();
}

} // namespace rgc
