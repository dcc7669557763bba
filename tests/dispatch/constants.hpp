#pragma once

// What holds at compile time. Each compiler is given this file.

#include <archcompat/hana.hpp>
#include <boost/hana/filter.hpp>
#include <boost/hana/set.hpp>

namespace constants {

namespace ac = archcompat;
namespace hana = boost::hana;
using namespace ac::literals;

struct number_of {
  template <class Arch>
  constexpr int operator()(Arch /*arch*/) const {
    return Arch::number;
  }
};

constexpr auto written = ac::make_archs(90_arch_a, 80_arch, ac::arch_c<70>, 80_arch, 100_arch_f);
static_assert(hana::equal(written, hana::make_tuple(70_arch, 80_arch, 90_arch_a, 100_arch_f)));
static_assert(hana::contains(written, 90_arch_a) && !hana::contains(written, 90_arch));
static_assert(hana::equal(ac::with_feature<ac::feature::tma>(written), hana::make_tuple(90_arch_a, 100_arch_f)));
static_assert(ac::dispatch(written, ac::cc{8, 6}, number_of{}) == 80);
static_assert(ac::dispatch(written, ac::gpu("H100"), number_of{}) == 90);
static_assert(ac::dispatch(written, ac::cc{10, 3}, number_of{}) == 100);
static_assert(ac::dispatch(written, ac::cc{12, 0}, number_of{}) == 80);
static_assert(!ac::dispatch(written, ac::cc{6, 1}, number_of{}));
static_assert(!ac::dispatch(ac::make_archs(), ac::cc{8, 0}, number_of{}));
static_assert(ac::dispatch(hana::make_set(80_arch, 75_arch), ac::cc{8, 9}, number_of{}) == 80);

constexpr auto cuda_13 = ac::archs_of_toolkit<13, 0>();
static_assert(hana::length(cuda_13) == hana::size_c<12> && !hana::contains(cuda_13, 70_arch));

// An H100 runs the PTX of 7.0 here, though 8.0 is nearer; and a B200 runs a cubin in which __CUDA_ARCH__ is 750.
constexpr ac::build build = ac::from_nvcc(
    "-arch=compute_70 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_75,code=sm_100", ac::toolkit{12, 9});
constexpr auto built = ac::archs_of<build>();
static_assert(hana::equal(built, hana::make_tuple(70_arch, 75_arch, 80_arch)));
static_assert(ac::dispatch(built, ac::cc{9, 0}, number_of{}) == 70 && ac::running_arch(build, ac::cc{9, 0}) == 70_arch);
static_assert(ac::dispatch(built, ac::cc{10, 0}, number_of{}) == 75);
static_assert(ac::dispatch(built, ac::cc{7, 5}, number_of{}) == 70);

inline int sum_of_ampere_and_later() {
  int sum = 0;
  const auto recent = ac::filter(written, [](ac::target arch) { return arch.cc >= ac::cc{8, 0}; });
  hana::for_each(recent, [&](auto arch) { sum += decltype(arch)::number; });
  return sum;
}

}  // namespace constants
