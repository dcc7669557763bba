#pragma once

// The layers of an image, as docker save writes them. A file counts only if no later layer replaces or deletes it.

#include <nlohmann/json.hpp>
#include <utility>

#include "scan/reading.hpp"

namespace cli {

class image_layers {
 public:
  static bool is_layer(std::string_view name) {
    return starts_with(name, "blobs/sha256/") || ends_with_any(name, {"/layer.tar"});
  }

  /// Any other manifest.json leaves the layers as the plain packages that they are.
  void read_manifest(const std::string& text) {
    using json = nlohmann::json;
    const auto shallow = [](int depth, json::parse_event_t /*event*/, const json& /*parsed*/) { return depth <= 3; };
    const json manifest = json::parse(text, shallow, false);
    if (!manifest.is_array()) return;
    for (const json& image : manifest) {
      if (!image.is_object() || !image.contains("Layers")) continue;
      text_list& layers = images_.emplace_back();
      for (const json& layer : image["Layers"]) {
        if (layer.is_string()) layers.push_back(layer.get<std::string>());
      }
    }
  }

  /// An entry of the outer package. A layer that is there twice is a link the second time.
  void note_outer(const std::string& name, std::string_view link) {
    const bool sibling = take(link, "../") || link.find('/') != std::string_view::npos;
    const std::string_view folder = std::string_view(name).substr(0, sibling ? 0 : name.rfind('/') + 1);
    if (is_layer(name) || name.find(".tar") != std::string::npos) {
      stored_as_[name] = link.empty() ? name : fmt::format("{}{}", folder, link);
    }
  }

  /// An entry of a layer. Only a hash is kept, since an image has hundreds of thousands.
  void note_inner(const std::string& layer, std::string_view name, bool folder) {
    std::string_view last = base_name(name);
    const std::string_view parent = name.substr(0, name.size() - last.size());
    if (last == ".wh..wh..opq") {
      hidden_[layer].push_back(hash(parent));
    } else if (take(last, ".wh.") || !folder) {
      hidden_[layer].push_back(hash(fmt::format("{}{}", parent, last)));
    }
  }

  /// A layer that the manifest lists and the package lacks, or empty.
  [[nodiscard]] std::string missing_layer() const {
    for (const text_list& layers : images_) {
      for (const std::string& layer : layers) {
        if (stored_as_.count(layer) == 0) return layer;
      }
    }
    return {};
  }

  [[nodiscard]] std::size_t images() const { return images_.size(); }

  /// Whether some image has a layer's file as it is there. To be asked once all is noted.
  bool survives(const std::string& layer, std::string_view name) {
    if (!std::exchange(sorted_, true)) {
      for (auto& [unused, hashes] : hidden_) std::sort(hashes.begin(), hashes.end());
    }
    for (const text_list& layers : images_) {
      for (auto later = layers.rbegin(); later != layers.rend(); ++later) {
        if (stored_as_[*later] == layer) return true;
        if (hides(hidden_[stored_as_[*later]], name)) break;
      }
    }
    return false;
  }

 private:
  static std::size_t hash(std::string_view name) { return std::hash<std::string_view>()(name); }

  /// By the name itself, by that of a folder above it, or by "folder/" for a folder that starts afresh.
  static bool hides(const std::vector<std::size_t>& hashes, std::string_view name) {
    for (std::size_t end = 0; end <= name.size(); ++end) {
      const bool boundary = end == 0 || end == name.size() || name[end] == '/' || name[end - 1] == '/';
      if (boundary && std::binary_search(hashes.begin(), hashes.end(), hash(name.substr(0, end)))) return true;
    }
    return false;
  }

  std::vector<text_list> images_;
  std::map<std::string, std::string> stored_as_;
  std::map<std::string, std::vector<std::size_t>> hidden_;
  bool sorted_ = false;
};

}  // namespace cli
