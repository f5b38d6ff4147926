// libFuzzer's entry points. RGC_FUZZ_TARGET names the target, and the last argument its corpus.
#include "engines/environment.hpp"
#include "engines/sandbox/files.hpp"
#include "messages/ids.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace {

rgc::testing::fuzz_target chosen_target;

} // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  chosen_target = rgc::testing::fuzz_target_named(rgc::variable("RGC_FUZZ_TARGET"));
  if (const rgc::fs::path corpus = (*argv)[*argc - 1]; rgc::fs::is_directory(corpus))
    for (const auto& sample : chosen_target.samples())
      rgc::write_file(corpus / rgc::sha256(sample), sample);
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  std::mt19937 random{seed};
  return random() % 3 == 0 ? LLVMFuzzerMutate(data, size, room)
                           : rgc::testing::mutate_json({data, size}, random).copy(data, room);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen_target.take({data, size});
  return 0;
}
}
