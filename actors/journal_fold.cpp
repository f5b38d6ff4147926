#include "actors/journal_fold.hpp"

#include "store/damaged_run.hpp"

namespace rgc {
namespace {

auto making_sense_of(const journal& log, const journal_record& record, auto work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw damaged_run(
        log.folder(), record.seq,
        fmt::format("event {} makes no sense where it stands ({})", record.seq, error.what()));
  }
}

} // namespace

void for_each_event(const journal& log,
                    const std::function<void(const journal_record&, const event&)>& visit,
                    std::uint64_t first) {
  log.read(
      [&](const journal_record& record) {
        visit(record,
              making_sense_of(log, record, [&] { return decode_stored_event(record.event); }));
        return true;
      },
      first);
}

void fold_onward(run_state& state, const journal& log,
                 const std::function<bool(const run_state&)>& far_enough) {
  log.read(
      [&](const journal_record& record) {
        making_sense_of(log, record,
                        [&] { fold(state, decode_stored_event(record.event), record.time()); });
        return !far_enough || !far_enough(state);
      },
      state.events + 1);
}

run_state replay(const journal& log, std::optional<int> last_round) {
  run_state state;
  fold_onward(state, log, [&](const run_state& so_far) {
    return !so_far.history.empty() && so_far.history.back().round == last_round;
  });
  return state;
}

} // namespace rgc
