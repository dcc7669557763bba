NVCC ?= nvcc
ARCHCOMPAT ?= ../../include
GENCODE ?= -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=[sm_80,compute_80]

# nvcc's own version is known in a .cu file; a .cpp file has to be told.
TOOLKIT := $(shell $(NVCC) --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
# A string literal can't hold the quotes of code=\"sm_75,compute_75\", so they become brackets, which mean the same.
ARCHS = $(shell echo $(GENCODE) | sed -E 's/"(code=)?([^"]*)"/\1[\2]/g')
THIS_BUILD = -DARCHCOMPAT_ARCHS='"$(ARCHS)"' -DARCHCOMPAT_TOOLKIT='"$(TOOLKIT)"'

app: main.o hopper.o
	$(NVCC) $^ -o $@ -Wno-deprecated-gpu-targets

%.o: %.cpp
	$(CXX) -std=c++17 -I$(ARCHCOMPAT) $(THIS_BUILD) -c $< -o $@

%.o: %.cu
	$(NVCC) -std=c++17 -I$(ARCHCOMPAT) $(THIS_BUILD) $(GENCODE) -c $< -o $@

# Each file has its own this_build, so flags may differ.
hopper.o: override GENCODE = -gencode arch=compute_90a,code=sm_90a
