// Debian's CAF is not instrumented, so the thread sanitizer cannot see that its mailboxes and
// reference counts order what actors do. These take the place of CAF's own functions, and tell it.
#if __has_feature(thread_sanitizer)

#include <caf/all.hpp>
#include <caf/detail/sync_request_bouncer.hpp>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

template <class Function>
Function* original(const char* symbol) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, symbol));
}

} // namespace

namespace caf {

void scheduled_actor::enqueue(mailbox_element_ptr letter, execution_unit* unit) {
  static auto* const own = original<void(scheduled_actor*, mailbox_element_ptr, execution_unit*)>(
      "_ZN3caf15scheduled_actor7enqueueESt10unique_ptrINS_15mailbox_elementENS_"
      "6detail8disposerEEPNS_14execution_unitE");
  __tsan_release(letter.get());
  own(this, std::move(letter), unit);
}

void blocking_actor::enqueue(mailbox_element_ptr letter, execution_unit* unit) {
  static auto* const own = original<void(blocking_actor*, mailbox_element_ptr, execution_unit*)>(
      "_ZN3caf14blocking_actor7enqueueESt10unique_ptrINS_15mailbox_elementENS_"
      "6detail8disposerEEPNS_14execution_unitE");
  __tsan_release(letter.get());
  own(this, std::move(letter), unit);
}

/// An actor handles one letter at a time, on whichever thread.
scheduled_actor::activation_result scheduled_actor::reactivate(mailbox_element& letter) {
  static auto* const own = original<activation_result(scheduled_actor*, mailbox_element&)>(
      "_ZN3caf15scheduled_actor10reactivateERNS_15mailbox_elementE");
  __tsan_acquire(&letter);
  __tsan_acquire(this);
  const auto result = own(this, letter);
  __tsan_release(this);
  return result;
}

/// Its first code runs here, before any letter.
bool scheduled_actor::activate(execution_unit* unit) {
  static auto* const own = original<bool(scheduled_actor*, execution_unit*)>(
      "_ZN3caf15scheduled_actor8activateEPNS_14execution_unitE");
  __tsan_acquire(this);
  const bool result = own(this, unit);
  __tsan_release(this);
  return result;
}

intrusive::task_result blocking_actor::mailbox_visitor::operator()(mailbox_element& letter) {
  static auto* const own = original<intrusive::task_result(mailbox_visitor*, mailbox_element&)>(
      "_ZN3caf14blocking_actor15mailbox_visitorclERNS_15mailbox_elementE");
  __tsan_acquire(&letter);
  return own(this, letter);
}

/// The letters of an actor that has ended are dropped unread.
void detail::sync_request_bouncer::operator()(const mailbox_element& letter) const {
  static auto* const own = original<void(const sync_request_bouncer*, const mailbox_element&)>(
      "_ZNK3caf6detail20sync_request_bouncerclERKNS_15mailbox_elementE");
  __tsan_acquire(const_cast<mailbox_element*>(&letter));
  own(this, letter);
}

void ref_counted::deref() const noexcept {
  if (rc_.fetch_sub(1, std::memory_order_acq_rel) == 1)
    request_deletion(true);
}

void intrusive_ptr_release(actor_control_block* block) {
  static auto* const own = original<void(actor_control_block*)>(
      "_ZN3caf21intrusive_ptr_releaseEPNS_19actor_control_blockE");
  // Counted down here, where the sanitizer sees it. The last reference is CAF's to drop.
  if (block->strong_refs.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    ++block->strong_refs;
    own(block);
  }
}

} // namespace caf

extern "C" const char* __tsan_default_suppressions() {
  // CAF's own templates, whose other halves are in the library.
  return "race_top:^caf::\n";
}

#endif
