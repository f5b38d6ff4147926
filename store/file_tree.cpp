#include "store/file_tree.hpp"

#include "messages/errors.hpp"
#include "messages/stored_json.hpp"

#include <rocksdb/env.h>

namespace rgc {

file_tree snapshot(const blob_store& blobs, const folder_source& folder, const file_listing& files,
                   const known_blobs& known) {
  folder.require_storable(files);
  file_tree tree;
  for (const auto& [name, file] : files) {
    const auto blob = known ? known(name, folder.root() / file.real_name) : std::nullopt;
    tree[name] = {blob ? *blob : blobs.put(folder.read(file)), file.executable};
  }
  return tree;
}

file_tree snapshot(const blob_store& blobs, const fs::path& folder) {
  folder_source source{folder};
  return snapshot(blobs, source, source.list_all());
}

file_tree hashes_of(const folder_source& folder, const file_listing& files) {
  folder.require_storable(files);
  file_tree tree;
  for (const auto& [name, file] : files)
    tree[name] = {{sha256(folder.read(file))}, file.executable};
  return tree;
}

file_tree hashes_of(const fs::path& folder) {
  folder_source source{folder};
  return hashes_of(source, source.list_all());
}

void require_own_name(const std::string& name) {
  if (!is_storable(name))
    throw host_fault("the journal is damaged: it names the file {}", json_text(name));
}

void check_out(const blob_store& blobs, const file_tree& files, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [name, entry] : files) {
    require_own_name(name);
    const auto path = folder / name;
    fs::create_directories(path.parent_path());
    // Another name for a file that was linked here, such as "./a", must not write through to it.
    fs::remove(path);
    const auto status = WriteStringToFile(rocksdb::Env::Default(), blobs.get(entry.blob), path);
    if (!status.ok())
      throw host_fault("cannot write {}: {}", path.string(), status.ToString());
    if (entry.executable)
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

file_tree link_unchanged(file_tree files, const fs::path& folder, const file_tree& earlier,
                         const fs::path& earlier_folder) {
  std::erase_if(files, [&](const auto& file) {
    const auto& [name, entry] = file;
    if (const auto same = earlier.find(name); same == earlier.end() || same->second != entry)
      return false;
    const auto path = folder / name;
    fs::create_directories(path.parent_path());
    std::error_code has_no_links;
    fs::create_hard_link(earlier_folder / name, path, has_no_links);
    return !has_no_links;
  });
  return files;
}

tree_id put_tree(const blob_store& blobs, const file_tree& files) {
  return {blobs.put(json_text(files)).hex};
}

file_tree decode_tree(std::string_view text) {
  return stored_json::decode<file_tree>(text);
}

file_tree get_tree(const blob_store& blobs, const tree_id& id) {
  return decode_tree(blobs.get({id.hex}));
}

} // namespace rgc
