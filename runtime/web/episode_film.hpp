#pragma once

#include "engines/sandbox/files.hpp"
#include "runtime/episode_replay.hpp"

#include <mutex>
#include <thread>

namespace rgc {

struct film_subject {
  rgc::seed seed{};
  /// With none, nobody touches anything.
  std::optional<rgc::persona> persona;
};

/// One episode of a run, played again in the background for someone to watch. Its states come
/// first, and then its pictures, in order.
class episode_film {
public:
  episode_film(const blob_store& blobs, const run_state& state, const edition& version,
               film_subject subject, const host_settings& host);

  json progress() const;
  std::string trajectory() const;
  std::string picture(std::string_view index) const;

  /// What has been filmed can still be watched.
  void cut() { camera_.request_stop(); }

private:
  void shoot(const std::stop_token& stop, film_subject subject);

  scratch_folder folder_;
  replay_source source_;
  mutable std::mutex mutex_;
  std::string trajectory_;
  /// The frame of each picture so far.
  std::vector<int> frames_;
  bool is_faithful_ = true;
  bool is_done_ = false;
  std::string problem_;
  std::jthread camera_;
};

} // namespace rgc
