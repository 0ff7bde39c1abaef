#include "tools/capture/block_pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <thread>

namespace tactus::capture {
namespace {

constexpr unsigned kMostThreads = 4;     // Beyond this, they only wait for rows to be taken.
constexpr std::size_t kMostBlocks = 12;  // How far the others may run on while one is held up.

/// A thread that finishes a block out of turn leaves it, and whichever is in turn takes it.
class BlockPipeline {
 public:
  BlockPipeline(Text& text, const Layout& layout, const std::function<void(const Rows&)>& take)
      : text_(text), layout_(layout), take_(take), free_(kMostBlocks) {}

  void work() {
    try {
      while (parse_one()) {
      }
    } catch (...) {
      stop();
      throw;
    }
    stop();
  }

 private:
  struct Block {
    std::string text;
    Rows rows;
  };

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    freed_.notify_all();
  }

  bool parse_one() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return stopped_ || !free_.empty(); });
    if (stopped_) return false;
    // The block freed last is the likeliest to be in a cache.
    std::unique_ptr<Block> block =
        free_.back() ? std::move(free_.back()) : std::make_unique<Block>();
    free_.pop_back();
    lock.unlock();

    std::unique_lock reading(reading_);
    if (!text_.next(block->text)) return false;
    const std::size_t number = blocks_read_++;
    reading.unlock();
    block->rows.parse(block->text, layout_);

    lock.lock();
    parsed_[number] = std::move(block);
    while (auto next = parsed_.extract(blocks_taken_)) {
      lock.unlock();
      take_(next.mapped()->rows);
      lock.lock();
      ++blocks_taken_;
      free_.push_back(std::move(next.mapped()));
      freed_.notify_one();
    }
    return true;
  }

  Text& text_;
  const Layout& layout_;
  const std::function<void(const Rows&)>& take_;

  std::mutex reading_;
  std::size_t blocks_read_ = 0;

  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<std::unique_ptr<Block>> free_;  // Null until first used.
  std::map<std::size_t, std::unique_ptr<Block>> parsed_;
  std::size_t blocks_taken_ = 0;
  bool stopped_ = false;
};

}  // namespace

void parse_blocks(Text& text, const Layout& layout, const std::function<void(const Rows&)>& take) {
  BlockPipeline pipeline(text, layout, take);
  const unsigned threads =
      text.heads() < 2 ? 1 : std::min(std::thread::hardware_concurrency(), kMostThreads);
  std::vector<std::future<void>> helpers;
  for (unsigned i = 1; i < threads; ++i) {
    helpers.push_back(std::async(std::launch::async, [&] { pipeline.work(); }));
  }
  pipeline.work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace tactus::capture
