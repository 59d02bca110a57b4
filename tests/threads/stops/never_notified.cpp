// The last thread that could have ended the waits ends without doing so.
#include <atomic>
#include <barrier>
#include <latch>
#include <thread>

std::atomic<bool> is_done;
std::latch both{2};
std::barrier meeting{2};

int main() {
  std::jthread counter([] { both.arrive_and_wait(); });
  std::jthread early([] { meeting.arrive_and_wait(); });
  std::jthread idle([] { std::this_thread::sleep_for(std::chrono::seconds(1)); });
  is_done.wait(false);
}
