#include "flags/lists.hpp"

using ac::cc;
using test::images_of;

constexpr ac::arch_plan constant = ac::plan({cc{7, 5}, ac::gpu("H100")}, ac::toolkit{12, 4});
static_assert(constant.complete && ac::covers(constant.list, cc{12, 0}));

TEST_CASE("A plan has the fewest cubins, and PTX for later GPUs") {
  CHECK(images_of(ac::plan({cc{8, 9}, cc{8, 0}, cc{8, 6}, cc{9, 0}}, {12, 4}).list) == "sm_80 sm_90 compute_90");
  CHECK(images_of(ac::plan({cc{8, 9}}, {11, 1}).list) == "sm_86 compute_86");
  CHECK(images_of(ac::plan({cc{2, 1}}, {8, 0}).list) == "sm_21 compute_20");
  CHECK(images_of(ac::plan({cc{10, 1}}, {13, 0}).list) == "sm_110 compute_110");
  CHECK(images_of(ac::plan({cc{15, 0}}, {15, 0}).list) == "sm_150 compute_150");
}

TEST_CASE("Orin shares a cubin with desktop GPUs only on a driver that allows it") {
  CHECK(images_of(ac::plan({cc{8, 0}, cc{8, 7}}, {13, 0}).list) == "sm_80 sm_87 compute_87");
  CHECK(images_of(ac::plan({cc{8, 0}, cc{8, 7}}, {13, 0}, ac::driver::cuda(13, 2)).list) == "sm_80 compute_80");
}

TEST_CASE("A plan names the GPU that the toolkit or the driver can't serve") {
  CHECK(ac::plan({cc{8, 0}, cc{3, 7}}, {12, 4}).missed == cc{3, 7});
  CHECK_FALSE(ac::plan({cc{8, 0}}, {12, 4}, ac::driver::version(470)).complete);
  const ac::arch_plan too_new = ac::plan({cc{12, 0}}, {12, 4});
  CHECK_FALSE(too_new.complete);
  CHECK(images_of(too_new.list) == "compute_90");
}

TEST_CASE("Each complete plan covers its GPUs natively, and has no cubin to spare") {
  test::dice dice(4);
  int complete = 0;
  for (int round = 0; round < 400; ++round) {
    const ac::toolkit version = ac::toolkit_table[dice.below(std::size(ac::toolkit_table))].version;
    std::vector<ac::conditions> gpus;
    for (std::size_t n = 1 + dice.below(5); n > 0; --n) gpus.push_back({dice.pick(test::targets_of(version)).cc});
    const ac::arch_plan planned = ac::plan({gpus.data(), gpus.size()}, version);
    if (!planned.complete) continue;
    ++complete;
    const auto all_native = [&](const ac::build& list) {
      return std::all_of(gpus.begin(), gpus.end(), [&](const auto& on) { return covers_natively(list, on.device); });
    };
    CAPTURE(images_of(planned.list));
    REQUIRE(all_native(ac::from_nvcc(to_text(planned.list, ac::syntax::nvcc), version)));
    REQUIRE(ac::covers(planned.list, cc{20, 0}));
    for (const ac::image& spare : planned.list.images()) {
      ac::build less(version);
      for (const ac::image& code : planned.list.images()) {
        if (code != spare) less.add(code);
      }
      REQUIRE((spare.kind == ac::image_kind::ptx || !all_native(less)));
    }
  }
  CHECK(complete > 300);
}

TEST_CASE("A refused list is corrected to the nearest that the toolkit takes") {
  const auto fixed = [](const char* list, ac::toolkit version) {
    return std::string(to_text(ac::corrected(ac::from_cmake(list, version)), ac::syntax::cmake).view());
  };
  CHECK(fixed("50;70-real;80;90", {13, 0}) == "80;90");
  CHECK(fixed("70;80-real", {13, 0}) == "80");
  CHECK(fixed("80-real;90a-real;120-real", {11, 8}) == "80-real;90");
  CHECK(fixed("120", {12, 4}) == "90-virtual");
  CHECK(fixed("101-real", {13, 0}) == "110-real");
  CHECK(fixed("100-real;100f-real", {13, 0}) == "100f-real");
  CHECK(fixed("860", {12, 4}).empty());
  CHECK(fixed("35", {13, 0}).empty());
}

TEST_CASE("An installed nvcc that is newer than the tables wins over them") {
  const cc listed[] = {{15, 0}, {9, 0}, {12, 0}};
  const ac::compiler future({15, 0}, {listed, 3});
  const ac::build refused = ac::from_text("80;90", ac::syntax::cmake, future);
  CHECK(images_of(refused) == "refused");
  CHECK(images_of(ac::corrected(refused, future)) == "sm_90 compute_90");
  CHECK(images_of(ac::from_text("-arch=all", ac::syntax::nvcc, future)) == "sm_90 sm_120 sm_150 compute_150");
  const ac::conditions gpu{{15, 2}};
  CHECK(images_of(ac::plan({&gpu, 1}, future).list) == "sm_150 compute_150");
  CHECK(ac::from_text("80", ac::syntax::cmake, ac::compiler({12, 4}, {listed, 3})).accepted());
}

TEST_CASE("Every corrected list is accepted") {
  test::dice dice(5);
  const std::vector<ac::target> targets = test::targets_of({});
  for (int round = 0; round < 1000; ++round) {
    const ac::toolkit version = ac::toolkit_table[dice.below(std::size(ac::toolkit_table))].version;
    std::string flags;
    for (std::size_t n = 1 + dice.below(6); n > 0; --n) {
      const ac::target code = dice.pick(targets);
      flags += " -gencode arch=compute_" + std::string(to_text(dice.one_in(3) ? dice.pick(targets) : code).view()) +
               (dice.one_in(3) ? ",code=compute_" : ",code=sm_") + to_text(code).c_str();
    }
    const ac::arch_text text = to_text(ac::corrected(ac::from_nvcc(flags, version)), ac::syntax::nvcc);
    CAPTURE(flags, text.c_str(), to_text(version).c_str());
    REQUIRE(ac::from_nvcc(text, version).accepted());
  }
}
