set(CMAKE_CUDA_ARCHITECTURES 80)
add_executable(app ../../main.cpp ../../kernel.cu)
archcompat_check(app GPUS T4)
