#include "actors/playtest/record_store.hpp"

#include "engines/sandbox/files.hpp"
#include "messages/errors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace rgc {

std::size_t record_store::add(episode record) {
  constexpr std::size_t kept_in_memory = 256;
  constexpr std::size_t most_events_of_a_small_one = 20'000;
  if (file_.number() < 0 && first_.size() < kept_in_memory &&
      record.events.size() <= most_events_of_a_small_one) {
    first_.push_back(std::move(record));
    return first_.size() - 1;
  }
  if (file_.number() < 0) {
    auto path = (fs::temp_directory_path() / "rgc-episodes-XXXXXX").string();
    file_ = {::mkostemp(path.data(), O_CLOEXEC), path};
    fs::remove(path);
  }
  const auto bytes = json::to_cbor(json(record));
  if (::pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(bounds_.back())) !=
      std::ssize(bytes))
    throw host_fault("cannot keep episodes in {}; free some space there, or set TMPDIR",
                     fs::temp_directory_path().string());
  bounds_.push_back(bounds_.back() + bytes.size());
  return first_.size() + bounds_.size() - 2;
}

episode record_store::at(std::size_t number) const {
  if (number < first_.size())
    return first_[number];
  const auto place = number - first_.size();
  std::vector<std::uint8_t> bytes(bounds_.at(place + 1) - bounds_[place]);
  if (::pread(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(bounds_[place])) !=
      std::ssize(bytes))
    throw host_fault("cannot read episodes back from {}", fs::temp_directory_path().string());
  return json::from_cbor(bytes).get<episode>();
}

} // namespace rgc
