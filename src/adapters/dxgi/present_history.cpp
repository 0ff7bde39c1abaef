#include "adapters/dxgi/present_history.hpp"

#include <utility>

namespace tactus::adapters::dxgi {
namespace {

// The period comes from two timestamps, whose error grows with each refresh beyond them.
constexpr Ns kMostRefreshesExtrapolated = 4;

Ns refreshes_between(std::uint32_t from, std::uint32_t to) {
  return static_cast<std::int32_t>(to - from);
}

}  // namespace

void PresentHistory::expect(std::uint32_t present_count, std::uint64_t frame_id, Ns now) {
  // A present that failed was not counted, so its frame is replaced here.
  presents_[present_count % presents_.size()] = {present_count, frame_id, now};
}

News PresentHistory::read(const Statistics& statistics) {
  News news;
  if (statistics.sync_time <= 0) return news;  // All zero until something has been displayed.
  if (note_refresh({statistics.sync_refresh, statistics.sync_time})) news.vblank = latest_.time;
  news.present_is_new = described_present_ != statistics.present_count;
  described_present_ = statistics.present_count;

  Present& present = presents_[statistics.present_count % presents_.size()];
  if (present.frame_id == 0 || present.count != statistics.present_count) return news;
  // A present that tears is counted to the refresh that it cut into, which began before it.
  const Ns displayed = time_of(statistics.present_refresh);
  if (!known(displayed) || displayed < present.called) return news;

  news.frame_id = std::exchange(present.frame_id, 0);
  news.displayed = displayed;
  if (news.vblank == displayed) news.vblank = kUnknown;
  return news;
}

bool PresentHistory::note_refresh(const Refresh& refresh) {
  if (known(latest_.time) && refresh.count == latest_.count) return false;
  const Ns refreshes = refreshes_between(latest_.count, refresh.count);
  const bool continues = known(latest_.time) && refreshes > 0 && refresh.time > latest_.time &&
                         (refresh.time - latest_.time) / refreshes <= kLongestRefresh;
  previous_ = continues ? latest_ : Refresh{};
  latest_ = refresh;
  return true;
}

Ns PresentHistory::time_of(std::uint32_t refresh) const {
  const Ns ahead = refreshes_between(latest_.count, refresh);
  if (ahead == 0) return latest_.time;
  if (!known(previous_.time)) return kUnknown;

  const Ns span = refreshes_between(previous_.count, latest_.count);
  if (ahead > kMostRefreshesExtrapolated || -ahead > span + kMostRefreshesExtrapolated) {
    return kUnknown;
  }
  const double period =
      static_cast<double>(latest_.time - previous_.time) / static_cast<double>(span);
  return latest_.time + to_ns(static_cast<double>(ahead) * period);
}

}  // namespace tactus::adapters::dxgi
