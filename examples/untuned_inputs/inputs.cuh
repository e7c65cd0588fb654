// The inputs that each family of algorithms is timed on. `shift` is how many items the pointers lie past an
// aligned address.
#pragma once

#include "data.cuh"

#include <string>

struct array_input {
    int items;
    values kind;
    int shift = 0;
};

struct histogram_input {
    int items;
    int bins;
    values kind;
    int shift = 0;
};

struct segmented_input {
    int items;
    int segments;
    lengths layout;
    values kind = values::uniform;
    int shift = 0;
};

// Scaling changes the numbers of items and of segments, and leaves at least one of each.
array_input scaled(array_input input, double scale);
histogram_input scaled(histogram_input input, double scale);
segmented_input scaled(segmented_input input, double scale);

std::string name_of(const array_input &input);
std::string name_of(const histogram_input &input);
std::string name_of(const segmented_input &input);

// clang-format off
inline constexpr array_input scan_inputs[] = {
    {1, values::uniform},                                 {2, values::constant, 1},
    {7, values::uniform},                                 {33, values::sorted},
    {100, values::uniform, 3},                            {257, values::normal},
    {1000, values::uniform},                              {1921, values::zipf},
    {3001, values::uniform, 1},                           {5003, values::reversed},
    {7777, values::uniform},                              {12'345, values::few_distinct},
    {19'999, values::uniform, 2},                         {25'013, values::normal},
    {30'000, values::uniform},                            {41'017, values::long_runs},
    {50'021, values::uniform, 1},                         {77'777, values::constant},
    {100'003, values::uniform},                           {150'001, values::sorted, 3},
    {230'003, values::zipf},                              {333'331, values::uniform},
    {500'009, values::normal, 1},                         {750'019, values::uniform},
    {1'000'003, values::reversed},                        {1'100'009, values::uniform, 2},
    {1'700'021, values::few_distinct},                    {2'500'009, values::uniform},
    {3'999'971, values::long_runs, 1},                    {5'500'003, values::uniform},
    {8'000'009, values::constant},                        {12'000'017, values::uniform, 3},
    {19'000'013, values::normal},                         {27'000'011, values::uniform},
    {35'000'011, values::sorted},                         {50'000'017, values::uniform, 1},
    {77'000'003, values::zipf},                           {120'000'007, values::uniform},
    {150'000'001, values::uniform, 3},                    {200'000'000, values::uniform},
};

inline constexpr array_input sort_inputs[] = {
    {1, values::uniform},                                 {2, values::reversed, 1},
    {19, values::uniform},                                {100, values::sorted},
    {333, values::normal, 3},                             {1000, values::uniform},
    {1000, values::sorted},                               {2501, values::zipf},
    {4099, values::uniform, 1},                           {5003, values::reversed},
    {7001, values::uniform},                              {9001, values::constant},
    {12'345, values::few_distinct},                       {20'011, values::uniform, 2},
    {30'011, values::sorted},                             {50'021, values::normal},
    {77'777, values::long_runs},                          {100'003, values::uniform},
    {150'001, values::reversed, 1},                       {230'003, values::zipf},
    {400'009, values::uniform},                           {500'009, values::constant},
    {750'019, values::sorted, 3},                         {1'000'003, values::uniform},
    {1'300'021, values::few_distinct},                    {1'700'021, values::normal, 1},
    {2'500'009, values::long_runs},                       {3'000'017, values::sorted},
    {3'999'971, values::uniform},                         {5'500'003, values::reversed},
    {7'000'003, values::zipf, 2},                         {9'000'011, values::constant},
    {12'000'017, values::uniform, 1},                     {19'000'013, values::few_distinct},
    {23'000'009, values::long_runs},                      {30'000'001, values::reversed},
    {35'000'011, values::normal},                         {41'000'003, values::constant},
    {50'000'000, values::sorted},                         {60'000'011, values::zipf, 3},
    {199'999'991, values::uniform},
};

inline constexpr histogram_input histogram_inputs[] = {
    {1, 2, values::uniform},                              {3, 255, values::constant, 1},
    {50, 7, values::sorted},                              {777, 100, values::normal},
    {1000, 10'000, values::uniform},                      {2501, 3, values::few_distinct, 3},
    {5003, 257, values::zipf},                            {9001, 1001, values::reversed},
    {12'345, 150'001, values::uniform},                   {20'011, 50, values::long_runs},
    {30'011, 199, values::uniform, 1},                    {50'021, 4999, values::normal},
    {60'013, 2, values::constant},                        {77'777, 33'333, values::sorted},
    {100'003, 10, values::zipf, 2},                       {150'001, 1'000'003, values::normal},
    {230'003, 300, values::uniform},                      {400'009, 255, values::sorted},
    {500'009, 20'001, values::few_distinct},              {750'019, 999, values::long_runs, 1},
    {1'000'003, 100, values::uniform},                    {1'300'021, 3001, values::constant},
    {1'700'021, 70'001, values::zipf},                    {2'500'009, 17, values::reversed, 3},
    {3'000'017, 513, values::normal},                     {3'999'971, 200'003, values::sorted},
    {5'000'011, 2'000'003, values::uniform},              {5'500'003, 251, values::constant},
    {7'000'003, 10'000, values::uniform, 1},              {9'000'011, 5, values::few_distinct},
    {12'000'017, 1500, values::sorted},                   {15'000'017, 600'011, values::zipf},
    {19'000'013, 77, values::long_runs},                  {23'000'009, 12'001, values::long_runs, 2},
    {30'000'001, 201, values::normal, 1},                 {35'000'011, 1001, values::few_distinct},
    {41'000'003, 3, values::sorted},                      {50'000'017, 100'003, values::normal},
    {70'000'027, 777, values::reversed},                  {80'000'000, 10'000, values::sorted},
    {90'000'049, 255, values::zipf, 3},                   {100'000'007, 31, values::constant},
    {120'000'007, 5001, values::uniform},                 {199'999'991, 101, values::uniform},
};

inline constexpr segmented_input segmented_reduce_inputs[] = {
    {1, 1, lengths::equal},
    {1001, 1, lengths::equal, values::normal, 1},
    {3'000'017, 1, lengths::equal},
    {100, 3, lengths::uniform},
    {900'007, 7, lengths::log_normal},
    {45, 9, lengths::equal, values::constant},
    {2'000'003, 11, lengths::one_huge},
    {5003, 37, lengths::pareto},
    {7'400'000, 37, lengths::equal, values::sorted, 3},
    {30'011, 101, lengths::mostly_empty},
    {1'000'003, 333, lengths::uniform, values::zipf},
    {25'000'009, 701, lengths::log_normal},
    {3003, 1001, lengths::equal},
    {500'009, 1501, lengths::pareto, values::uniform, 1},
    {9'000'011, 3001, lengths::one_huge},
    {635'127, 5001, lengths::equal, values::few_distinct},
    {60'000'011, 7001, lengths::uniform},
    {150'001, 10'007, lengths::log_normal},
    {4'000'037, 20'011, lengths::mostly_empty},
    {30'000'001, 30'011, lengths::pareto},
    {199'999'991, 41'017, lengths::uniform},
    {50'021, 50'021, lengths::mostly_empty},
    {50'071'021, 50'021, lengths::equal, values::long_runs, 2},
    {72'000'000, 58'100, lengths::one_huge},
    {105'000'000, 70'000, lengths::pareto},
    {150'000'001, 60'013, lengths::log_normal},
    {700'001, 77'777, lengths::uniform, values::reversed},
    {12'900'387, 100'003, lengths::equal},
    {2'000'003, 150'001, lengths::one_huge},
    {50'000'017, 200'003, lengths::mostly_empty},
    {20'000'003, 250'007, lengths::log_normal, values::normal, 1},
    {5'000'011, 333'331, lengths::pareto},
    {170'000'009, 500'009, lengths::uniform},
    {2'250'057, 750'019, lengths::equal},
    {90'000'049, 1'000'003, lengths::pareto},
    {33'000'099, 1'000'003, lengths::equal, values::uniform, 3},
    {3'000'017, 1'700'021, lengths::mostly_empty},
    {120'000'007, 2'500'009, lengths::log_normal},
    {7'000'003, 3'000'017, lengths::uniform},
    {5'000'011, 5'000'011, lengths::equal},
};

inline constexpr segmented_input segmented_sort_inputs[] = {
    {1, 1, lengths::equal},
    {1001, 1, lengths::equal, values::normal, 1},
    {150'001, 1, lengths::equal},
    {100, 3, lengths::uniform},
    {350'007, 7, lengths::equal, values::zipf},
    {45, 9, lengths::equal, values::constant},
    {5003, 37, lengths::pareto},
    {1'184'037, 37, lengths::equal, values::normal},
    {30'011, 101, lengths::mostly_empty},
    {42'291, 333, lengths::equal, values::sorted},
    {1'000'003, 401, lengths::uniform, values::uniform, 3},
    {9'000'011, 701, lengths::log_normal},
    {3003, 1001, lengths::equal},
    {127'127, 1001, lengths::equal},
    {129'129, 1001, lengths::equal, values::reversed},
    {500'009, 1501, lengths::pareto, values::uniform, 1},
    {2'000'003, 3001, lengths::one_huge},
    {1'285'257, 5001, lengths::equal, values::few_distinct},
    {20'000'003, 5003, lengths::one_huge},
    {20'000'003, 7001, lengths::uniform},
    {4'000'037, 8009, lengths::one_huge, values::constant, 1},
    {150'001, 10'007, lengths::log_normal},
    {6'004'200, 10'007, lengths::equal, values::long_runs},
    {4'000'037, 20'011, lengths::mostly_empty},
    {3'000'017, 30'011, lengths::pareto, values::normal},
    {1'920'704, 30'011, lengths::equal},
    {50'021, 50'021, lengths::mostly_empty},
    {5'002'100, 50'021, lengths::equal, values::sorted, 2},
    {30'011'000, 30'011, lengths::equal},
    {12'000'017, 60'013, lengths::log_normal, values::zipf},
    {700'001, 77'777, lengths::uniform, values::reversed},
    {12'700'381, 100'003, lengths::equal},
    {12'900'387, 100'003, lengths::equal, values::constant},
    {12'000'017, 100'003, lengths::one_huge},
    {600'011, 150'001, lengths::one_huge},
    {9'000'011, 200'003, lengths::mostly_empty},
    {20'000'003, 250'007, lengths::uniform, values::normal, 1},
    {5'000'011, 333'331, lengths::pareto},
    {15'500'279, 500'009, lengths::equal, values::few_distinct},
    {2'250'057, 750'019, lengths::equal},
    {17'000'051, 1'000'003, lengths::equal, values::uniform, 3},
    {3'000'017, 1'700'021, lengths::mostly_empty},
    {7'000'003, 3'000'017, lengths::uniform},
    {190'000'570, 1'000'003, lengths::equal},
};
// clang-format on
