# The plugin writes the tests while Clang compiles the library.
CXX     := $(shell pkg-config --variable=clang metamorph)++
PLUGIN  := $(shell pkg-config --variable=plugin metamorph)
SOURCES := stats.cpp widen.cpp
CXXFLAGS += -std=c++17 -O2 $(shell pkg-config --cflags metamorph-annotations)

check: tests
	./tests

%.o generated/%.cpp.unit.mt.cpp: %.cpp
	$(CXX) $(CXXFLAGS) -MMD -MT "$*.o generated/$<.unit.mt.cpp" -c $< -o $*.o \
	  -fplugin=$(PLUGIN) -fplugin-arg-metamorph-out=generated
	touch generated/$<.unit.mt.cpp

libstats.a: $(SOURCES:.cpp=.o)
	$(AR) rcs $@ $^

# An annotated source comes from its unit, and any other from the library.
tests: $(SOURCES:%=generated/%.unit.mt.cpp) libstats.a
	$(CXX) $(CXXFLAGS) $^ $(shell pkg-config --cflags --libs metamorph) -o $@

.PHONY: check
-include $(SOURCES:.cpp=.d)
